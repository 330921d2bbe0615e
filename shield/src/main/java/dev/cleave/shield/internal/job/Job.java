package dev.cleave.shield.internal.job;

import dev.cleave.Enclave;
import dev.cleave.internal.Packet;
import dev.cleave.internal.PacketReader;
import dev.cleave.internal.platform.Crypto;
import dev.cleave.shield.DataKey;
import dev.cleave.shield.ShieldException;
import dev.cleave.shield.internal.format.Decrypting;
import dev.cleave.shield.internal.format.Drain;
import dev.cleave.shield.internal.format.Encrypting;
import dev.cleave.shield.internal.format.Header;
import dev.cleave.shield.internal.format.Share;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What the data's owner allows: which code runs on which files, with which settings. A host that
 * could choose a pattern or a function could read the data off the sizes of the results.
 *
 * <p>It is an encrypted file of the kind {@link Header#JOB}, which holds three lists, each after
 * its count: {@code [id] chunks} of the inputs, {@code [class]} of the steps, and {@code [name]
 * [value]} of the settings.
 */
public final class Job {
  private final Header header;
  private final DataKey key;

  /** The number of chunks by a file's id, in order. */
  private final Map<String, Long> inputs = new LinkedHashMap<>();

  private final List<String> steps = new ArrayList<>();
  private final Map<String, String> settings = new LinkedHashMap<>();

  private Job(Header header, DataKey key, InputStream rest) throws IOException {
    if (!header.kind.equals(Header.JOB)) {
      throw new ShieldException("This encrypted file is no job. Make one with cleave job.");
    }
    this.header = header;
    this.key = key;
    PacketReader in = new PacketReader(new Decrypting(header, key, rest).readAllBytes());
    for (long count = in.number(); count > 0; count--) {
      // The host has the files, and so their ids and sizes.
      inputs.put(Enclave.declassify(in.text()), Enclave.declassify(in.number()));
    }
    for (long count = in.number(); count > 0; count--) {
      // Results and errors name their step.
      steps.add(Enclave.declassify(in.text()));
    }
    for (long count = in.number(); count > 0; count--) {
      settings.put(in.text(), in.text());
    }
    in.requireEnd();
  }

  /** With the enclave's secret. */
  public static Job open(byte[] file) throws IOException {
    InputStream in = new ByteArrayInputStream(file);
    Header header = Decrypting.headerOf(in);
    return new Job(header, DataKey.ofSecret(header.keyName), in);
  }

  public static void write(
      DataKey key,
      Map<String, Long> inputs,
      List<String> steps,
      Map<String, String> settings,
      OutputStream file)
      throws IOException {
    Packet packet = new Packet().number(inputs.size());
    inputs.forEach((id, chunks) -> packet.text(id).number(chunks));
    steps.forEach(packet.number(steps.size())::text);
    packet.number(settings.size());
    settings.forEach((name, value) -> packet.text(name).text(value));
    Encrypting out = new Encrypting(Header.fresh(Header.JOB, key), key, file::write);
    out.write(packet.toBytes());
    out.finish();
  }

  public List<String> steps() {
    return steps;
  }

  public Map<String, String> settings() {
    return settings;
  }

  DataKey key() {
    return key;
  }

  /** Where a range of a file's chunks lies among those of all inputs. */
  Share shareOf(Header file, long from, long to) {
    String id = file.id();
    Long chunks = inputs.get(id);
    if (chunks == null) {
      throw new ShieldException(
          "The job does not list the file " + id + ". Pass it to cleave job with --input.");
    } else if (from < 0 || from >= to || to > chunks) {
      throw new ShieldException("A split lies outside the file " + id + " as the job lists it.");
    }
    long before = 0;
    long total = 0;
    for (Map.Entry<String, Long> input : inputs.entrySet()) {
      before = input.getKey().equals(id) ? total : before;
      total += input.getValue();
    }
    return new Share(before + from, before + to, total);
  }

  /** The secret of the shuffle into one step. No other job or step has it. */
  byte[] shuffleSecret(int step) {
    return Crypto.expand(
        header.derive(key, "cleave-shuffle 1"), new Packet().number(step).toBytes());
  }

  /** For a task that runs the last step. */
  public Encrypting result(Share share, Drain drain) {
    return new Encrypting(header.result(key, steps.get(steps.size() - 1), share), key, drain);
  }
}
