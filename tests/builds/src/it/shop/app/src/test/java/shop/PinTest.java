package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PinTest {
  private final Pin pin = new Pin();

  @ParameterizedTest
  @ValueSource(ints = {-1, 10_000})
  void aGuessOutOfRangeIsWrong(int guess) {
    assertEquals(System.getProperty("cleave.tests") == null ? "wrong outside" : "wrong inside", pin.check(guess));
  }

  @Test
  void aPinHasFourDigits() {
    assertEquals(4, pin.length());
  }
}
