package dev.cleave.shield;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cleave.internal.PacketReader;
import dev.cleave.shield.internal.format.Share;
import dev.cleave.shield.internal.job.Job;
import dev.cleave.shield.internal.job.Pairs;
import dev.cleave.shield.internal.job.Runs;
import dev.cleave.shield.internal.job.ShuffleReader;
import dev.cleave.shield.internal.job.ShuffleWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Two tasks each send one value for each of 20 keys, and the host does what it likes with them. */
class ShuffleTest {
  private static final class Sent {
    final byte[] key;
    final byte[] value;

    Sent(byte[] key, byte[] value) {
      this.key = key;
      this.value = value;
    }
  }

  private Job job;
  private List<Sent> first;
  private List<Sent> second;

  @BeforeEach
  void runBothTasks() throws IOException {
    job = Keys.jobOn();
    first = attempt(job, 0);
    second = attempt(job, 1);
  }

  private static List<Sent> attempt(Job job, int task) throws IOException {
    List<Sent> sent = new ArrayList<>();
    ShuffleWriter writer =
        new ShuffleWriter(
            job,
            1,
            2,
            block -> {
              for (PacketReader in = new PacketReader(block); in.remaining() > 0; ) {
                sent.add(new Sent(in.bytes(), in.bytes()));
              }
            });
    Runs runs = new Runs();
    for (int key = 10; key < 30; key++) {
      byte[] pair = ("secret" + key + task).getBytes(UTF_8);
      runs.add(pair, pair.length - 1, pair.length);
    }
    writer.spill(runs.groups());
    writer.finish(new Share(task, task + 1, 2), "");
    return sent;
  }

  private static List<Sent> delivered(int partition, List<List<Sent>> attempts) {
    return new ArrayList<>(
        attempts.stream()
            .flatMap(List::stream)
            .filter(sent -> Pairs.partitionOf(sent.key) == partition)
            .sorted((one, other) -> Arrays.compareUnsigned(one.key, other.key))
            .toList());
  }

  private List<Sent> honest() {
    return delivered(0, List.of(first, second));
  }

  private Map<String, String> reduce(List<Sent> records) throws IOException {
    Pairs block = new Pairs();
    records.forEach(sent -> block.add(sent.key, sent.value));
    ShuffleReader reader = new ShuffleReader(job, 1, block::take);
    Map<String, String> groups = new TreeMap<>();
    for (byte[] key; (key = reader.nextKey()) != null; ) {
      for (byte[] run; (run = reader.nextRun()) != null; ) {
        groups.merge(new String(key, UTF_8), new String(run, UTF_8), String::concat);
      }
    }
    reader.requireWhole();
    return groups;
  }

  private void refused(List<Sent> records, String why) {
    assertThatThrownBy(() -> reduce(records))
        .isInstanceOf(ShieldException.class)
        .hasMessageContaining(why);
  }

  @Test
  void eachPartitionMayTakeAnotherAttemptAtATask() throws IOException {
    Map<String, String> all = new TreeMap<>(reduce(honest()));
    all.putAll(reduce(delivered(1, List.of(first, attempt(job, 1)))));
    assertThat(all).hasSize(20);
    assertThat(all.values()).containsOnly("01");
  }

  @Test
  void theHostSeesNoKeyAndCannotMatchKeysAcrossJobs() throws IOException {
    List<String> seen = new ArrayList<>();
    for (Sent sent : Stream.concat(first.stream(), attempt(Keys.jobOn(), 0).stream()).toList()) {
      assertThat(new String(sent.key, ISO_8859_1) + new String(sent.value, ISO_8859_1))
          .doesNotContain("secret");
      if (sent.key.length > Integer.BYTES) {
        seen.add(Arrays.toString(sent.key));
      }
    }
    assertThat(seen).hasSize(40).doesNotHaveDuplicates();
  }

  @Test
  void noRecordCanBeDroppedOrRepeated() {
    for (int i = 0; i < honest().size(); i++) {
      List<Sent> fewer = honest();
      fewer.remove(i);
      refused(fewer, "lacks");
      List<Sent> more = honest();
      more.add(i, more.get(i));
      refused(more, "repeats");
    }
  }

  @Test
  void aRepeatCannotMakeUpForADrop() {
    List<Sent> records = honest();
    records.set(3, records.get(2));
    refused(records, "repeats a record");
  }

  @Test
  void aValueCannotMoveToAnotherKey() {
    List<Sent> records = honest();
    Sent one = records.get(2);
    Sent other = records.get(4);
    records.set(2, new Sent(one.key, other.value));
    records.set(4, new Sent(other.key, one.value));
    refused(records, "moved to another key");
  }

  @Test
  void aKeysValuesCannotBeReducedApart() {
    List<Sent> records = honest();
    Collections.swap(records, 3, 4);
    refused(records, "out of order");
  }

  @Test
  void aTaskCannotBeLeftOutOrCountedTwice() throws IOException {
    refused(delivered(0, List.of(first)), "lacks piece 2 of 2");
    refused(delivered(0, List.of(first, second, attempt(job, 1))), "repeats piece 2 of 2");
    refused(List.of(), "missing altogether");
  }

  @Test
  void nothingOfAnotherJobAttemptOrPartitionFits() throws IOException {
    refused(delivered(0, List.of(first, attempt(Keys.jobOn(), 1))), "another job");
    List<Sent> mixed = honest();
    mixed.set(3, delivered(0, List.of(attempt(job, 1))).get(1));
    refused(mixed, "another attempt");
    List<Sent> strayed = honest();
    strayed.add(delivered(1, List.of(first)).get(1));
    refused(strayed, "partition");
  }
}
