package dev.cleave.benchmarks.chaos;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;

/**
 * Takes the command, a folder that holds the tokenizer's {@code dist}, and a number of seconds. It
 * fails on a wrong answer, a hang or a leaked process.
 */
public final class Main {
  private static final int REPLICAS = 3;
  private static final int CLIENTS = 6;
  private static final Duration PAUSE = Duration.ofMillis(20);
  private static final int MOST_SECONDS_BETWEEN_KILLS = 12;

  /** Most are enclaves, since a host takes long to come back. */
  private static final List<Replica.Victim> VICTIMS =
      List.of(
          Replica.Victim.ENCLAVE,
          Replica.Victim.ENCLAVE,
          Replica.Victim.ENCLAVE,
          Replica.Victim.HOST,
          Replica.Victim.SERVICE);

  /** Longer than the hosts' deadline. */
  private static final Duration HANG = Duration.ofSeconds(30);

  private static final Duration SETTLING = Duration.ofMinutes(2);
  private static final String RIGHT = "right answers";
  private static final String WRONG = "wrong answers";
  private static final String HUNG = "requests that hung";
  private static final String CUT = "requests cut off by a host's death";
  private static final String LEAKED = "processes left over";
  private static final String STRANDED = "replicas that did not come back";

  private final byte[] key = new byte[32];
  private final List<Replica> replicas = new ArrayList<>();
  private final Map<String, Long> counts = new ConcurrentSkipListMap<>();
  private final Set<ProcessHandle> seen = new HashSet<>();
  private final HttpClient client =
      HttpClient.newBuilder()
          .proxy(HttpClient.Builder.NO_PROXY)
          .version(HttpClient.Version.HTTP_1_1)
          .build();
  private volatile boolean done;

  private Main() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Main run = new Main();
    run.start(args[0], Path.of(args[1]));
    run.havoc(Duration.ofSeconds(Long.parseLong(args[2])));
    run.stop();
    System.out.println("| What | Count |\n|---|---|");
    run.counts.forEach(
        (what, count) -> System.out.printf(Locale.ROOT, "| %s | %,d |%n", what, count));
    boolean clean =
        Stream.of(WRONG, HUNG, LEAKED, STRANDED)
            .allMatch(what -> run.counts.getOrDefault(what, 0L) == 0);
    System.exit(clean && run.counts.containsKey(RIGHT) ? 0 : 1);
  }

  private void count(String what, long more) {
    counts.merge(what, more, Long::sum);
  }

  private void start(String cleave, Path work) throws IOException, InterruptedException {
    new SecureRandom().nextBytes(key);
    Files.write(work.resolve("key"), key);
    Files.writeString(work.resolve("secrets.toml"), "[token-key]\nfile = 'key'");
    for (int i = 0; i < REPLICAS; i++) {
      replicas.add(new Replica(cleave, work, i));
    }
    settle();
    count(WRONG, 0);
    count(HUNG, 0);
  }

  private void settle() throws InterruptedException {
    Instant end = Instant.now().plus(SETTLING);
    for (Replica replica : replicas) {
      boolean right = false;
      for (; !right && Instant.now().isBefore(end); Thread.sleep(PAUSE)) {
        right = replica.port != 0 && ask(replica).equals(RIGHT);
      }
      count(STRANDED, right ? 0 : 1);
    }
  }

  private void havoc(Duration time) throws InterruptedException {
    List<Thread> clients =
        Stream.generate(() -> Thread.ofPlatform().start(this::load)).limit(CLIENTS).toList();
    Random random = new Random(7);
    for (Instant end = Instant.now().plus(time); Instant.now().isBefore(end); ) {
      Thread.sleep(Duration.ofSeconds(1 + random.nextInt(MOST_SECONDS_BETWEEN_KILLS)));
      ProcessHandle.current().descendants().forEach(seen::add);
      Replica.Victim victim = VICTIMS.get(random.nextInt(VICTIMS.size()));
      if (replicas
          .get(random.nextInt(REPLICAS))
          .find(victim)
          .filter(ProcessHandle::destroyForcibly)
          .isPresent()) {
        count("kills of: " + victim.name().toLowerCase(Locale.ROOT), 1);
      }
    }
    done = true;
    for (Thread each : clients) {
      each.join();
    }
    settle();
  }

  private void load() {
    try {
      for (; !done; Thread.sleep(PAUSE)) {
        Replica replica = replicas.get(ThreadLocalRandom.current().nextInt(REPLICAS));
        if (replica.port != 0) {
          count(ask(replica), 1);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Has a new card tokenized, and compares that with a token of its own making. */
  private String ask(Replica replica) throws InterruptedException {
    int port = replica.port;
    if (port == 0) {
      return CUT;
    }
    String card = Long.toString(ThreadLocalRandom.current().nextLong(1L << 50, 1L << 52));
    HttpRequest request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/tokens?card=" + card))
            .timeout(HANG)
            .POST(HttpRequest.BodyPublishers.noBody())
            .build();
    try {
      HttpResponse<String> reply = client.send(request, HttpResponse.BodyHandlers.ofString());
      if (reply.statusCode() == HttpURLConnection.HTTP_UNAVAILABLE) {
        return "requests answered 503";
      }
      Cipher cipher = Cipher.getInstance("AES/KWP/NoPadding");
      cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "AES"));
      return reply
              .body()
              .equals("tok_1-" + HexFormat.of().formatHex(cipher.doFinal(card.getBytes(UTF_8))))
          ? RIGHT
          : WRONG;
    } catch (HttpTimeoutException e) {
      return HUNG;
    } catch (IOException e) {
      return CUT;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  private void stop() throws InterruptedException {
    ProcessHandle.current().descendants().forEach(seen::add);
    replicas.forEach(Replica::stop);
    for (Instant end = Instant.now().plus(HANG); left() > 0 && Instant.now().isBefore(end); ) {
      Thread.sleep(PAUSE);
    }
    count(LEAKED, left());
  }

  /** One that has ended and that nobody has waited for has no command. */
  private long left() {
    return seen.stream()
        .filter(process -> process.isAlive() && process.info().command().isPresent())
        .count();
  }
}
