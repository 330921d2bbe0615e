package dev.cleave.attest.tpm;

import static java.nio.ByteOrder.BIG_ENDIAN;

import dev.cleave.attest.input.Bytes;
import dev.cleave.attest.input.Cursor;
import dev.cleave.attest.input.Refusal;
import java.util.ArrayList;
import java.util.List;

/**
 * A TPMS_ATTEST of the type TPM_ST_ATTEST_QUOTE.
 *
 * @param selection the PCRs in the order in which their values were hashed
 */
record TpmQuote(Bytes extraData, List<Pcr> selection, Bytes pcrDigest) {
  /** TPM_GENERATED_VALUE. A restricted key signs nothing from outside that starts with it. */
  static final Bytes MAGIC = Bytes.ofHex("ff544347");

  private static final int QUOTE = 0x8018;
  private static final int CLOCK_AND_FIRMWARE_BYTES = 25;
  private static final int MOST_BANKS = 16;
  private static final String FIX = "Give the message that tpm2_quote writes.";

  static TpmQuote parse(Bytes bytes) throws Refusal {
    Cursor in = new Cursor("the TPM quote", bytes, BIG_ENDIAN);
    if (!in.take(MAGIC.length(), "magic").equals(MAGIC)) {
      throw new Refusal("the quote lacks the mark of data that a TPM generated", FIX);
    }
    int type = in.u16("type");
    if (type != QUOTE) {
      throw new Refusal(
          "the TPM attestation has the type 0x%04x, not a quote".formatted(type), FIX);
    }
    in.sized16("signer's name");
    Bytes extraData = in.sized16("extra data");
    in.take(CLOCK_AND_FIRMWARE_BYTES, "clock");
    TpmQuote quote = new TpmQuote(extraData, selection(in), in.sized16("PCR digest"));
    in.end();
    return quote;
  }

  private static List<Pcr> selection(Cursor in) throws Refusal {
    long banks = in.u32("PCR selection");
    if (banks > MOST_BANKS) {
      throw new Refusal("the quote selects " + banks + " banks, of at most " + MOST_BANKS, FIX);
    }
    List<Pcr> selection = new ArrayList<>();
    for (int i = 0; i < banks; i++) {
      int algorithm = in.u16("PCR bank");
      Bytes bitmap = in.take(in.u8("PCR bitmap"), "PCR bitmap");
      for (int index = 0; index < 8 * bitmap.length(); index++) {
        if ((bitmap.at(index / 8) & (1 << (index % 8))) != 0) {
          selection.add(new Pcr(Bank.withId(algorithm), index));
        }
      }
    }
    return selection;
  }
}
