package dev.cleave.e2e;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.Base64;
import javax.crypto.Cipher;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.HashSet;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.spec.MGF1ParameterSpec;
import javax.crypto.spec.OAEPParameterSpec;
import javax.crypto.spec.PSource;
import java.util.concurrent.locks.ReentrantLock;
import java.util.Set;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The tokenizer, as the fat jar that Spring Boot's own plugin makes. */
class SpringTest {
  static final Path JAR =
      Command.ROOT.resolve("examples/spring-tokenizer/target/spring-tokenizer.jar");

  private static final String PORT = "Tomcat started on port ";
  private static final String HIDDEN_CARD = "6011000990139424";

  private static final class Shared {
    static final App APP = new App(Io.scratch());

    static {
      assertThat(Command.cleave("build", JAR, "--out", "dist").in(APP.folder()).run().succeeded().err()).isEmpty();
    }
  }

  private final Path secrets = Io.scratch();
  private final Path list = Io.scratch().resolve("secrets.toml");
  private final byte[] key = newKey(1);

  private byte[] newKey(int version) {
    byte[] bytes = new byte[32];
    new Random(version).nextBytes(bytes);
    Io.write(secrets.resolve("token-key/" + version), bytes);
    return bytes;
  }

  private void useVersion(int version, String more) {
    Io.write(list, "[token-key]\nfolder = '%s/token-key'\ncurrent = %d\n%s".formatted(secrets, version, more));
  }

  private static Command command(Path jar) {
    return Command.java(Command.jdk17(), "-XX:TieredStopAtLevel=1", "-jar", jar, "--server.port=0", "--tokenizer.prefix=t-");
  }

  /** A service with an empty state folder, and a host that has only its jar. */
  private final class Replica implements AutoCloseable {
    final Served service;
    final Command.Running host;
    final Web web;

    Replica() {
      Path state = Vault.newState();
      Path dist = Shared.APP.dist();
      service = Served.start(Command.cleave("serve", dist, "--state", state, "--secrets", list, "--refresh", "500ms"), state);
      Path alone = Io.copy(dist.resolve("host.jar"), Io.scratch().resolve("tokenizer.jar"));
      host = command(alone).env("CLEAVE_SERVICE", service.socket().toString()).start();
      web = Web.of(host, PORT);
    }

    @Override
    public void close() {
      host.close();
      service.close();
    }
  }

  private static List<String> use(Web web, String encrypted) {
    String token = web.text("/tokens", "card=4111111111111234").substring(4);
    String hidden = web.text("/tokens", "key=1&encrypted=" + encrypted).substring(4);
    return List.of(
        token,
        web.text("/tokens/" + token, ""),
        web.text("/tokens/" + hidden, ""),
        web.text("/tokens/" + token.substring(0, token.length() - 4), ""),
        web.text("/tokens", "card=12"),
        web.text("/tokens", "key=1&encrypted=AAAA"),
        web.text("/counts", ""));
  }

  @Test
  @Thorough
  void itBehavesAsUnsplitAndItsHeapDumpLacksTheKeyAndAnEncryptedCard() throws Exception {
    KeyPair cardKey = KeyPairGenerator.getInstance("RSA").generateKeyPair();
    useVersion(1, "[card-key]\nfile = '" + Io.write(secrets.resolve("card-key"), cardKey.getPrivate().getEncoded()) + "'");
    Cipher cipher = Cipher.getInstance("RSA/ECB/OAEPPadding");
    cipher.init(
        Cipher.ENCRYPT_MODE, cardKey.getPublic(),
        new OAEPParameterSpec("SHA-256", "MGF1", MGF1ParameterSpec.SHA256, PSource.PSpecified.DEFAULT));
    byte[] card = HIDDEN_CARD.getBytes(UTF_8);
    String encrypted = Base64.getUrlEncoder().withoutPadding().encodeToString(cipher.doFinal(card));
    assertThat(Shared.APP.entries()).hasSize(5);

    List<String> expected;
    Command plain = command(JAR).env("CLEAVE_SECRETS", secrets.toString()).env("CLEAVE_STATE", Vault.newState().toString());
    try (Command.Running unsplit = plain.start()) {
      Web web = Web.of(unsplit, PORT);
      expected = use(web, encrypted);
      assertThat(expected).contains("200 1234", "200 9424", "400 this is no token");
      byte[] dump = web.send("/actuator/heapdump", "").body();
      assertThat(Web.holds(dump, key)).isTrue();
      assertThat(Web.holds(dump, card)).isTrue();
    }
    try (Replica split = new Replica()) {
      Web web = split.web;
      assertThat(use(web, encrypted)).isEqualTo(expected);
      byte[] dump = web.send("/actuator/heapdump", "").body();
      assertThat(Web.holds(dump, "4111111111111234".getBytes(UTF_8))).as("a card that came in the clear").isTrue();
      assertThat(Web.holds(dump, key)).isFalse();
      assertThat(Web.holds(dump, card)).isFalse();
      assertThat(web.text("/actuator/health", "")).startsWith("200 ").contains("\"enclave\"", Shared.APP.measurement());

      split.service.running().killEnclave();
      Io.await(() -> web.text("/actuator/health", "").contains("\"restarts\":1"));
      assertThat(web.text("/tokens", "card=4111111111111234"))
          .as("the bean is back, with its injected prefix")
          .isEqualTo("200 " + expected.getFirst());
      split.service.close();
      Io.await(() -> web.text("/actuator/health", "").startsWith("503 "));
    }
  }

  @Test
  @Thorough
  void replicasGiveTheSameTokensThroughAReplacementAndARotation() throws Exception {
    useVersion(1, "");
    String card = "card=5500000000005678";
    try (Replica first = new Replica();
        Replica second = new Replica()) {
      String old = first.web.text("/tokens", card);
      assertThat(old).startsWith("200 t-1-");
      List<Web> serving = new CopyOnWriteArrayList<>(List.of(first.web, second.web));
      ReentrantLock balancer = new ReentrantLock(true);
      AtomicBoolean done = new AtomicBoolean();
      FutureTask<Set<String>> load =
          new FutureTask<>(
              () -> {
                Set<String> answers = new HashSet<>();
                for (; !done.get(); Thread.sleep(100)) {
                  balancer.lock();
                  try {
                    serving.forEach(web -> answers.add(web.text("/tokens", card) + " from " + web.port()));
                  } finally {
                    balancer.unlock();
                  }
                }
                return answers;
              });
      Thread.ofPlatform().daemon().start(load);
      try (Replica replaced = new Replica()) {
        serving.add(replaced.web);
        assertThat(replaced.web.text("/tokens", card)).isEqualTo(old);
        balancer.lock();
        try {
          serving.remove(replaced.web);
        } finally {
          balancer.unlock();
        }
      }
      try (Replica third = new Replica()) {
        serving.add(third.web);
        assertThat(third.web.text("/tokens", card)).isEqualTo(old);
        done.set(true);
        assertThat(load.get()).hasSizeGreaterThanOrEqualTo(2).allMatch(answer -> answer.startsWith(old + " from "));

        newKey(2);
        useVersion(2, "");
        for (Web web : serving) {
          Io.await(() -> web.text("/tokens", card).startsWith("200 t-2-"));
          assertThat(web.text("/tokens", card)).isEqualTo(first.web.text("/tokens", card));
          assertThat(web.text("/tokens/" + old.substring(4), "")).isEqualTo("200 5678");
        }
      }
    }
  }
}
