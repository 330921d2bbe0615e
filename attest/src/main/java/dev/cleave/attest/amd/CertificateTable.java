package dev.cleave.attest.amd;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.cleave.attest.collateral.Collateral;
import dev.cleave.attest.input.Bytes;
import dev.cleave.attest.input.Cursor;
import dev.cleave.attest.input.Der;
import dev.cleave.attest.input.Refusal;
import java.util.ArrayList;
import java.util.List;

/**
 * The certificates that a host sends with a report, as the GHCB specification lays them out: rows
 * of a GUID, an offset and a length, up to a row of zeros. The host writes it, so it gives only
 * links for a chain, never a root or a key.
 */
public final class CertificateTable {
  private static final int GUID_BYTES = 16;
  private static final int MOST_ROWS = 8;
  private static final String FIX = "Correct the certificates that the host gives its guests.";

  private CertificateTable() {}

  /** Passes over what is no certificate, since hosts may add data of their own. */
  public static Collateral read(Bytes table) throws Refusal {
    Cursor in = new Cursor("the table of certificates", table, LITTLE_ENDIAN);
    List<Collateral.Item> certificates = new ArrayList<>();
    for (int row = 0; table.length() > 0 && !in.take(GUID_BYTES, "GUID").isZero(); row++) {
      long offset = in.u32("offset");
      long length = in.u32("length");
      if (row == MOST_ROWS) {
        throw new Refusal("the table of certificates has over " + MOST_ROWS + " rows", FIX);
      }
      if (offset + length > table.length()) {
        throw new Refusal("a row of the table of certificates points outside it", FIX);
      }
      Der.certificate(table.slice((int) offset, (int) length))
          .map(Collateral.Certificate::new)
          .ifPresent(certificates::add);
    }
    return new Collateral(certificates);
  }
}
