package dev.cleave.boundary.remote;

import dev.cleave.internal.platform.Crypto;
import java.nio.ByteBuffer;
import java.security.PublicKey;

/**
 * What a client and an enclave say within TLS. Each request and each reply is one framed packet.
 *
 * <pre>
 * attest     nonce                           ->  ok  evidence
 * provision  name  to-signer  replace  secret ->  ok
 * supply     keyring                         ->  ok
 * call       signature  argument...          ->  ok  result  |  threw  class  message
 * any of them                                ->  refused  reason
 * </pre>
 */
public final class Protocol {
  /** Negotiated by ALPN, and so the version of all that follows. */
  public static final String NAME = "cleave/1";

  public static final String ATTEST = "attest";
  public static final String PROVISION = "provision";
  public static final String SUPPLY = "supply";
  public static final String CALL = "call";

  public static final String OK = "ok";
  public static final String THREW = "threw";
  public static final String REFUSED = "refused";

  public static final int NONCE_BYTES = 32;

  private Protocol() {}

  /**
   * The data of a channel's evidence. A relay that ends TLS itself has another key, and recorded
   * evidence has another nonce.
   */
  public static byte[] binding(PublicKey enclaveKey, byte[] nonce) {
    byte[] hash = Crypto.sha256(enclaveKey.getEncoded());
    return ByteBuffer.allocate(hash.length + nonce.length).put(hash).put(nonce).array();
  }
}
