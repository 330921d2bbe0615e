package dev.cleave.service.secrets;

import dev.cleave.boundary.remote.Address;
import dev.cleave.client.AttestedChannel;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.security.KeyPair;
import dev.cleave.internal.platform.Keyring;
import dev.cleave.attest.Policy;
import java.util.concurrent.Semaphore;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.TimeUnit;
import java.util.TreeSet;

/**
 * Releases secrets to each enclave that dials in and passes a policy.
 *
 * @param key one that the images list as a provisioner
 * @param log is told of each release and refusal
 */
public record Broker(Sources secrets, Policy policy, KeyPair key, Consumer<String> log) {
  private static final int MOST_AT_ONCE = 256;
  private static final long MOST_SECONDS = 60;

  /** No host runs beside a broker, so only its administrator says who may read its files. */
  private static final Source.Guard ANY_FILE = _ -> {};

  /** Checks the policy and the secrets, tells its address, and never returns. */
  public void serve(String address, Consumer<String> onReady) throws IOException {
    AttestedChannel.requireSpecific(policy);
    secrets.fetch(ANY_FILE);
    InetSocketAddress local = Address.parse(address);
    try (ServerSocket listener = new ServerSocket()) {
      try {
        listener.bind(local);
      } catch (IOException e) {
        throw new IOException(
            "Nothing can listen on " + address + " (" + e.getMessage() + "). Give --listen a free port.", e);
      }
      onReady.accept(Address.format((InetSocketAddress) listener.getLocalSocketAddress()));
      Semaphore room = new Semaphore(MOST_AT_ONCE);
      while (true) {
        room.acquireUninterruptibly();
        Socket replica = listener.accept();
        Thread worker =
            Thread.ofVirtual().start(
                    () -> {
                      try {
                        release(replica);
                      } finally {
                        room.release();
                      }
                    });
        // An interrupt closes the socket of a stranger that dawdles.
        CompletableFuture.delayedExecutor(MOST_SECONDS, TimeUnit.SECONDS).execute(worker::interrupt);
      }
    }
  }

  private void release(Socket replica) {
    String peer = replica.getInetAddress().getHostAddress();
    try (AttestedChannel channel = AttestedChannel.over(replica, policy, key)) {
      Keyring ring = secrets.fetch(ANY_FILE);
      channel.supply(ring);
      log.accept("Released " + new TreeSet<>(ring.names()) + " to " + channel.verdict().measurement() + " at " + peer);
    } catch (IOException | RuntimeException e) {
      log.accept("Released nothing to " + peer + ": " + e.getMessage());
    }
  }
}
