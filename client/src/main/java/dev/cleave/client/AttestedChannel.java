package dev.cleave.client;

import dev.cleave.attest.Policy;
import dev.cleave.attest.Verdict;
import dev.cleave.boundary.remote.Protocol;
import dev.cleave.internal.Packet;
import dev.cleave.internal.platform.Keyring;
import dev.cleave.internal.platform.Secrets;
import java.io.Closeable;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.Socket;
import java.security.KeyPair;
import java.time.Duration;
import java.time.Instant;

/**
 * A TLS 1.3 connection that ends inside an enclave which has passed a policy. Threads may share it,
 * and take turns. Once it has failed it stays closed: open another.
 *
 * <pre>{@code
 * interface Signer { byte[] sign(byte[] document); }
 *
 * Policy policy = Policy.read(Path.of("policy.toml"));
 * KeyPair key = KeyFiles.readPair(Path.of("client.key"));
 * try (AttestedChannel channel = AttestedChannel.open("10.0.0.5:7443", policy, key)) {
 *   channel.entries(Signer.class, "com.acme.Signer").sign(document);
 * }
 * }</pre>
 */
public final class AttestedChannel implements Closeable {
  private final Line line;
  private final Verdict verdict;
  private final boolean trustsSigner;

  private AttestedChannel(Line line, Verdict verdict, boolean trustsSigner) {
    this.line = line;
    this.verdict = verdict;
    this.trustsSigner = trustsSigner;
  }

  /**
   * Connects to {@code HOST:PORT}, and sends nothing but a nonce until the evidence has passed.
   *
   * @param key on P-256, and listed under {@code [remote]} in the image's configuration
   * @throws EvidenceRefusedException if the enclave does not pass the policy
   */
  public static AttestedChannel open(String address, Policy policy, KeyPair key)
      throws IOException {
    return open(address, policy, key, Instant.now());
  }

  /** The same, with the collateral judged as of a time. */
  public static AttestedChannel open(String address, Policy policy, KeyPair key, Instant at)
      throws IOException {
    requireSpecific(policy);
    return check(Line.connect(address, key), policy, at);
  }

  /** The same over a connection that the enclave's relay has made. It takes over the socket. */
  public static AttestedChannel over(Socket socket, Policy policy, KeyPair key) throws IOException {
    try {
      requireSpecific(policy);
      String peer = socket.getInetAddress().getHostAddress();
      return check(Line.over(socket, peer, Line.contextOf(key)), policy, Instant.now());
    } catch (IOException e) {
      socket.close();
      throw e;
    }
  }

  /** Throws if the policy does not say which enclave it is for. */
  public static void requireSpecific(Policy policy) throws IOException {
    if (policy.measurements().isEmpty()
        && (policy.signers().isEmpty() || policy.product().isEmpty())) {
      throw new IOException(
          "This policy would accept any enclave. Give it measurements, or signers and a product.");
    }
  }

  private static AttestedChannel check(Line line, Policy policy, Instant at) throws IOException {
    try {
      Verdict verdict = line.attest(policy, at);
      if (!verdict.accepted()) {
        throw new EvidenceRefusedException(verdict);
      }
      return new AttestedChannel(line, verdict, policy.measurements().isEmpty());
    } catch (IOException | RuntimeException e) {
      line.close();
      throw e;
    }
  }

  /** Judges fresh evidence from the enclave at an address. That needs no key. */
  public static Verdict inspect(String address, Policy policy, Instant at) throws IOException {
    try (Line line = Line.connect(address, null)) {
      return line.attest(policy, at);
    }
  }

  /** What the enclave's evidence showed. */
  public Verdict verdict() {
    return verdict;
  }

  /**
   * How long the enclave may stay silent before the channel fails. At first it is a minute, and
   * zero is for ever.
   */
  public void setTimeout(Duration timeout) throws IOException {
    line.setTimeout(timeout);
  }

  /**
   * Sends a secret for {@code Enclave.secret(name)}, and returns once it is sealed on disk. If the
   * policy lists measurements, only this image can read it. Otherwise so can each image of the same
   * signer and product, from this security version on. A TDX guest keeps it only in memory.
   *
   * @throws IOException also if the enclave holds another secret of that name
   */
  public void provision(String name, byte[] secret) throws IOException {
    send(name, secret, false);
  }

  /** The same, and overwrites any secret of that name. */
  public void replace(String name, byte[] secret) throws IOException {
    send(name, secret, true);
  }

  /** For {@code cleave keys}: gives the enclave secrets that it keeps only in memory. */
  public void supply(Keyring secrets) throws IOException {
    line.ask(new Packet().text(Protocol.SUPPLY).bytes(secrets.toBytes()));
  }

  private void send(String name, byte[] secret, boolean replace) throws IOException {
    if (secret.length > Secrets.MAX_BYTES) {
      throw new IOException(
          "A secret has at most "
              + Secrets.MAX_BYTES
              + " bytes. Send a key that decrypts the rest.");
    }
    line.ask(
        new Packet()
            .text(Protocol.PROVISION)
            .text(name)
            .flag(trustsSigner)
            .flag(replace)
            .bytes(secret));
  }

  /**
   * Returns an object whose methods call the remote entries of a trusted class. They are matched by
   * name and by the shape of their types, so the client declares records and enums of its own.
   *
   * <p>What an entry throws arrives as the exception of that simple name that the method declares,
   * or as the JDK's unchecked one, if that can be made from a message alone, and otherwise as a
   * {@link RemoteEntryException}. Any other failure is an {@link dev.cleave.EnclaveException}.
   *
   * @throws IllegalArgumentException if a method has a type that no remote entry can have
   */
  public <T> T entries(Class<T> api, String trustedClass) {
    return api.cast(
        Proxy.newProxyInstance(
            api.getClassLoader(), new Class<?>[] {api}, new Stub(line, api, trustedClass)));
  }

  @Override
  public void close() {
    line.close();
  }
}
