package dev.cleave.attest.tpm;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.cleave.attest.input.Bytes;
import dev.cleave.attest.input.Cursor;
import dev.cleave.attest.input.Refusal;
import dev.cleave.attest.input.Text;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Replays an event log in the crypto-agile format of the TCG's PC Client profile. A TPM signs only
 * the events' digests, so their types and descriptions are not reported.
 */
final class EventLog {
  private static final long EV_NO_ACTION = 3;
  private static final Bytes SPEC_ID = Text.ascii("Spec ID Event03\0");
  private static final Bytes STARTUP_LOCALITY = Text.ascii("StartupLocality\0");
  private static final String FIX =
      "Give the whole of /sys/kernel/security/tpm0/binary_bios_measurements.";

  /** The size of each algorithm's digests. */
  private final Map<Integer, Integer> sizes = new HashMap<>();

  private final Map<Pcr, Bytes> values = new HashMap<>();
  private boolean pcrZeroStarted;

  private EventLog() {}

  static EventLog replay(Bytes bytes) throws Refusal {
    EventLog log = new EventLog();
    Cursor in = new Cursor("the event log", bytes, LITTLE_ENDIAN);
    log.header(in);
    while (in.remaining() > 0) {
      log.event(in);
    }
    return log;
  }

  /** The value that the events give a PCR, or nothing if none touches it. */
  Optional<Bytes> value(Pcr pcr) throws Refusal {
    if (!sizes.containsKey(pcr.bank().id)) {
      throw new Refusal(
          "the event log has no " + pcr.bank() + " digests", "Quote a bank that the log records.");
    }
    return Optional.ofNullable(values.get(pcr));
  }

  /** The first event has the older layout, with one SHA-1 digest, and lists the algorithms. */
  private void header(Cursor in) throws Refusal {
    in.u32("first event");
    long type = in.u32("first event");
    in.take(Bank.SHA1.bytes(), "first event");
    Bytes data = in.sized32("first event");
    if (type != EV_NO_ACTION || !data.hasAt(0, SPEC_ID)) {
      throw new Refusal("the event log is not in the crypto-agile format", FIX);
    }
    Cursor spec = new Cursor("the event log's header", data, LITTLE_ENDIAN);
    spec.take(SPEC_ID.length() + 8L, "version");
    for (long left = spec.u32("algorithm count"); left > 0; left--) {
      sizes.put(spec.u16("algorithm"), spec.u16("digest size"));
    }
    for (Bank bank : Bank.values()) {
      if (sizes.getOrDefault(bank.id, bank.bytes()) != bank.bytes()) {
        throw new Refusal("the event log gives a wrong size for " + bank + " digests", FIX);
      }
    }
  }

  private void event(Cursor in) throws Refusal {
    long index = in.u32("event's PCR");
    long type = in.u32("event's type");
    Map<Integer, Bytes> digests = digests(in);
    Bytes data = in.sized32("event's data");
    if (type == EV_NO_ACTION) {
      if (index == 0 && data.hasAt(0, STARTUP_LOCALITY)) {
        startAt(data.from(STARTUP_LOCALITY.length()));
      }
      return;
    }
    if (index >= Pcr.COUNT) {
      throw new Refusal("the event log extends PCR " + index + ", which does not exist", FIX);
    }
    pcrZeroStarted |= index == 0;
    for (Bank bank : Bank.values()) {
      Bytes digest = digests.get(bank.id);
      if (digest != null) {
        // A dynamic launch resets its PCRs to zeros before it extends them, so all start alike.
        Pcr pcr = new Pcr(bank, (int) index);
        Bytes before = values.getOrDefault(pcr, Bytes.EMPTY.padded(bank.bytes()));
        values.put(pcr, before.plus(digest).digest(bank.hash));
      }
    }
  }

  private Map<Integer, Bytes> digests(Cursor in) throws Refusal {
    Map<Integer, Bytes> digests = new HashMap<>();
    for (long left = in.u32("event's digest count"); left > 0; left--) {
      int algorithm = in.u16("event's algorithm");
      Integer size = sizes.get(algorithm);
      if (size == null || digests.put(algorithm, in.take(size, "event's digest")) != null) {
        throw new Refusal(
            "an event in the log has an undeclared or repeated digest 0x%04x".formatted(algorithm),
            FIX);
      }
    }
    return digests;
  }

  /** PCR 0 starts with the locality of TPM2_Startup in its last byte. */
  private void startAt(Bytes locality) throws Refusal {
    if (pcrZeroStarted || locality.length() != 1) {
      throw new Refusal("the event log's startup locality is late or malformed", FIX);
    }
    pcrZeroStarted = true;
    for (Bank bank : Bank.values()) {
      values.put(new Pcr(bank, 0), locality.padded(bank.bytes()).reversed());
    }
  }
}
