package dev.cleave.boundary.call;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** The scheduler, on a clock that the test turns. */
class LeastWasteTest {
  private static final long HANDOFF = 30_000;
  private static final long WINDOW = LeastWaste.WINDOW_NANOS;

  private final LeastWaste scheduler = new LeastWaste(8, 0);
  private long now;

  private void fallbacks(int count, long gap, long run) {
    for (int i = 0; i < count; i++) {
      now += gap + HANDOFF;
      scheduler.onFallback(now, now + run, HANDOFF);
      now += run;
    }
  }

  private void window(long hits, long spun) {
    now += WINDOW;
    scheduler.onSpun(hits, spun, now, HANDOFF);
  }

  @Test
  void aBurstGetsASpinnerWithinAFewCalls() {
    now = 10 * WINDOW;
    fallbacks(2, 1000, 100);
    assertThat(scheduler.spinners()).isEqualTo(1);
  }

  @Test
  void rareCallsGetNone() {
    for (int i = 0; i < 100; i++) {
      fallbacks(1, 10 * HANDOFF, 100);
      assertThat(scheduler.spinners()).isZero();
    }
  }

  @Test
  void aSpinnerStaysOnlyWhileItSavesMoreThanItBurns() {
    fallbacks(2, 0, 100);
    window(WINDOW / HANDOFF + 1, WINDOW);
    assertThat(scheduler.spinners()).isEqualTo(1);
    window(WINDOW / HANDOFF / 2, WINDOW);
    assertThat(scheduler.spinners()).isZero();
  }

  @Test
  void savingsBridgeAShortPauseAndNoLongOne() {
    fallbacks(2, 0, 100);
    window(1_000_000, 0);
    for (long idle = WINDOW; idle <= LeastWaste.MAX_SAVINGS_NANOS; idle += WINDOW) {
      window(0, WINDOW);
      assertThat(scheduler.spinners()).isEqualTo(1);
    }
    window(0, WINDOW);
    assertThat(scheduler.spinners()).isZero();
  }

  @Test
  void spinnersNeverTakeMoreThanHalfTheCores() {
    fallbacks(1000, 0, 100);
    assertThat(scheduler.spinners()).isEqualTo(4);
  }

  @Test
  void nobodySpinsForAWhileWhenOtherWorkWantsTheCores() {
    fallbacks(2, 0, 100);
    for (int i = 0; i < 3; i++) {
      scheduler.onPreempted(now);
    }
    fallbacks(100, 0, 100);
    assertThat(scheduler.spinners()).isZero();
    fallbacks(2000, 0, 100);
    assertThat(scheduler.spinners()).isPositive();
  }
}
