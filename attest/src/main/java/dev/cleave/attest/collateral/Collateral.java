package dev.cleave.attest.collateral;

import dev.cleave.attest.input.Bytes;
import java.security.PublicKey;
import java.security.cert.X509CRL;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.stream.Stream;

/** What accompanies evidence. A kind of evidence takes the items it needs and ignores the rest. */
public record Collateral(List<Item> items) {
  public static final Collateral NONE = new Collateral(List.of());

  /** One thing that a file held. */
  public sealed interface Item {}

  /** A link for a chain. It is never a root, even if it signs itself. */
  public record Certificate(X509Certificate value) implements Item {}

  /** A revocation list. */
  public record Crl(X509CRL value) implements Item {}

  /** A bare public key, by which the user vouches for a platform or a TPM. */
  public record Key(PublicKey value) implements Item {}

  /** Intel's TCB info or enclave identity, as the exact text that was signed. */
  public record Document(String json, Bytes signature) implements Item {}

  /** A TPMT_SIGNATURE. */
  public record QuoteSignature(Bytes value) implements Item {}

  /** A TCG event log in the crypto-agile format. */
  public record Log(Bytes value) implements Item {}

  public Collateral {
    items = items.stream().distinct().toList();
  }

  public Collateral plus(Collateral more) {
    return new Collateral(Stream.concat(items.stream(), more.items.stream()).toList());
  }

  public <T extends Item> List<T> all(Class<T> type) {
    return items.stream().filter(type::isInstance).map(type::cast).toList();
  }

  public List<X509Certificate> certificates() {
    return all(Certificate.class).stream().map(Certificate::value).toList();
  }

  public List<PublicKey> keys() {
    return all(Key.class).stream().map(Key::value).toList();
  }
}
