package dev.cleave.hostile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cleave.boundary.Message;
import dev.cleave.boundary.channel.Channel;
import dev.cleave.boundary.channel.Lane;
import dev.cleave.boundary.channel.Offsets;
import dev.cleave.hostile.app.Vault;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A second thread of the host rewrites the shared region while calls cross it. */
@Timeout(60)
class RewritingHostTest {
  private static final int ROUNDS = 40;
  private static final int CALLS_PER_ROUND = 500;
  private static final long ROUND_NANOS = Duration.ofMillis(100).toNanos();

  /** How far back from the end of the ring, or into a lane, the bytes of a call may lie. */
  private static final int WINDOW = 512;

  private int byLane;
  private int byRing;
  private int noticed;

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void aCallIsSoundOrRefusedOrClosesTheChannel(int spinners) throws Exception {
    for (int seed = 0; seed < ROUNDS; seed++) {
      RawHost host = RawHost.withSpinners(spinners);
      try (host) {
        round(host, seed);
      }
      Throwable loss = host.awaitLoss();
      assertThat(loss).as("seed %d", seed).isInstanceOf(IOException.class);
      assertThat(Vault.UNSOUND).as("seed %d", seed).hasValue(0);
      noticed += loss.getMessage().equals(Channel.PEER_CLOSED) ? 0 : 1;
    }
    assertThat(spinners > 0 ? byLane : byRing).as("calls that were answered").isPositive();
    assertThat(noticed).as("rewrites that the enclave noticed").isPositive();
  }

  private void round(RawHost host, int seed) throws Exception {
    Random random = new Random(seed);
    assertThat(host.call(anyCall(random)).kind()).isEqualTo(Message.RETURN);
    long deadline = System.nanoTime() + ROUND_NANOS;
    Thread rewriter = Thread.ofPlatform().start(() -> rewrite(host, new Random(~seed), deadline));
    try {
      for (int i = 0; i < CALLS_PER_ROUND && isOpen(host); i++) {
        exchange(host, anyCall(random).message);
      }
    } catch (IOException e) {
      // The host's own end reads the rewritten bytes too.
    } finally {
      host.channel.close();
      rewriter.join();
    }
  }

  private static boolean isOpen(RawHost host) {
    return !host.channel.isClosed() && !host.loss.isDone();
  }

  private static Body anyCall(Random random) {
    return switch (random.nextInt(6)) {
      case 0 -> Body.call("#names(").list(2).string("a".repeat(200)).string("b");
      case 1 -> Body.call("#both(").list(2).gadget().list(1).string("a".repeat(200)).repeat(2);
      case 2 -> Body.call("#redeem(").token();
      case 3 -> Body.call("#width(").range(1, 2);
      case 4 -> manyRanges();
      default -> Body.call("#echo(").graph(Graphs.random(random, 4));
    };
  }

  private static Body manyRanges() {
    Body body = Body.call("#ranges(").map(24);
    for (int i = 0; i < 24; i++) {
      body.string("k" + i).range(i, i + 1);
    }
    return body;
  }

  /** A rewritten length or state can leave a call unanswered. That lasts until the round ends. */
  @SuppressWarnings("ThreadPriorityCheck") // The enclave may be waiting for this core.
  private void exchange(RawHost host, Message call) throws IOException {
    call.address(0, 1, 0, 0);
    Lane lane = host.channel.claimLane(null);
    boolean posted = lane != null && lane.post(call, false);
    if (!posted) {
      host.channel.send(call);
    }
    for (Message inLane = new Message(); isOpen(host); Thread.yield()) {
      Message reply = host.inbox.poll();
      if (reply != null) {
        // A rewritten call can still be well typed, and pass a null that makes the entry throw.
        assertThat(reply.kind()).isNotIn(Message.OVERFLOW, Message.EXHAUSTED);
        byRing++;
      } else if (posted && lane.poll(inLane)) {
        reply = inLane;
        byLane++;
      }
      if (reply != null) {
        noticed += reply.kind() == Message.REFUSE ? 1 : 0;
        break;
      }
    }
    if (lane != null) {
      lane.release();
    }
  }

  /** Aims mostly at the latest call, because nearly all of the region is never read. */
  private static void rewrite(RawHost host, Random random, long deadline) {
    ByteBuffer region = host.region;
    while (isOpen(host) && System.nanoTime() - deadline < 0) {
      int choice = random.nextInt(256);
      int at;
      if (choice == 0) {
        at = Offsets.WRITTEN + random.nextInt(Long.BYTES);
      } else if (choice < 32) {
        at = random.nextInt(region.capacity());
      } else if (choice < 144) {
        at = Offsets.FIRST_LANE + random.nextInt(WINDOW);
      } else {
        at = Offsets.inRing(region.getLong(Offsets.WRITTEN) - 1 - random.nextInt(WINDOW));
      }
      region.put(at, (byte) random.nextInt(random.nextBoolean() ? 64 : 256));
      if (random.nextInt(4) == 0) {
        LockSupport.parkNanos(1);
      }
    }
    // Frees a sender that was told that the ring is full.
    host.channel.close();
  }
}
