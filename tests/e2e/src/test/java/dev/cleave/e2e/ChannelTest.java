package dev.cleave.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.cleave.attest.Allowance;
import dev.cleave.attest.KeyFiles;
import dev.cleave.attest.Policy;
import dev.cleave.attest.Verdict;
import dev.cleave.boundary.remote.Protocol;
import dev.cleave.client.AttestedChannel;
import dev.cleave.client.EvidenceRefusedException;
import dev.cleave.client.RemoteEntryException;
import dev.cleave.internal.Packet;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Remote entries and provisioning, with an honest relay and with hostile ones. */
@Execution(ExecutionMode.SAME_THREAD)
class ChannelTest {
  enum Colour {
    RED,
    GREEN
  }

  record Line(String item, long cents, Colour colour) {}

  @SuppressWarnings("ArrayRecordComponent")
  record Bill(List<Line> lines, Double rate, byte[] stamp) {}

  interface Billing {
    Bill reverse(Bill bill);

    String mix(boolean z, byte b, char c, short s, int i, long j, float f, double d);

    void withdraw(int cents);

    int next();

    String count();
  }

  static final class Overdrawn extends Exception {
    private static final long serialVersionUID = 1;

    Overdrawn(String message) {
      super(message);
    }
  }

  interface Teller {
    void withdraw(int cents) throws Overdrawn;

    default void withdrawTen() throws Overdrawn {
      withdraw(10);
    }
  }

  private static App app;
  private static Served served;

  @BeforeAll
  static void serve() {
    app = Vault.app();
    served = Served.start(app.dist(), Vault.newState());
  }

  @AfterAll
  static void stop() {
    served.close();
  }

  private static int count() {
    return served.call(Vault.Entries::count);
  }

  private static AttestedChannel through(Middle middle, String key) throws IOException {
    return AttestedChannel.open(middle.address(), served.policy(), Vault.key(key));
  }

  @Test
  void dataAndExceptionsCross() throws IOException {
    try (AttestedChannel channel = served.channel("client")) {
      Billing billing = channel.entries(Billing.class, Vault.CLASS);
      List<Line> lines =
          Arrays.asList(new Line("té 🍵", 250, Colour.GREEN), null, new Line(null, 0, null));
      byte[] stamp = new byte[1 << 20];
      new Random(1).nextBytes(stamp);
      assertThat(billing.reverse(new Bill(lines, 0.2, stamp)))
          .usingRecursiveComparison()
          .isEqualTo(new Bill(lines.reversed(), 0.2, stamp));
      assertThat(billing.reverse(null)).isNull();
      assertThat(billing.mix(true, (byte) -1, 'é', (short) -2, -3, Long.MIN_VALUE, 0.1f, -0.0))
          .isEqualTo("true-1é-2-3" + Long.MIN_VALUE + "0.1-0.0");
      assertThatThrownBy(
              () -> billing.reverse(new Bill(List.of(new Line("", -1, Colour.RED)), null, null)))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessage("a price below zero");
      assertThatThrownBy(() -> billing.withdraw(5))
          .isInstanceOf(RemoteEntryException.class)
          .hasMessage("app.Overdrawn: by 5");
      channel.setTimeout(Duration.ZERO);
      assertThatThrownBy(channel.entries(Teller.class, Vault.CLASS)::withdrawTen).isInstanceOf(Overdrawn.class).hasMessage("by 10");
      assertThatThrownBy(billing::next).hasMessageContaining("no remote entry int app.Safe#next()");
      assertThatThrownBy(billing::count)
          .hasMessageContainingAll("no remote entry String", "int app.Safe#count()");
      assertThatThrownBy(() -> billing.reverse(new Bill(List.of(), null, new byte[65 << 20])))
          .hasMessageContaining("over the limit");
      assertThat(billing.reverse(null)).isNull();
    }
  }

  @Test
  void eachKeyCanDoOnlyWhatItIsListedForAndTheHostNeither() {
    int before = count();
    for (String key : List.of("stranger", "owner")) {
      try (AttestedChannel channel = served.channel(key)) {
        assertThatThrownBy(channel.entries(Vault.Entries.class, Vault.CLASS)::count)
            .hasMessageContainingAll("not listed", "clients");
      }
    }
    for (String key : List.of("stranger", "client")) {
      try (AttestedChannel channel = served.channel(key)) {
        assertThatThrownBy(() -> channel.provision("planted", new byte[1]))
            .hasMessageContainingAll("not listed", "provisioners");
      }
    }
    List<String> host = served.host(app, "co:unt", "length:planted").run().lines();
    assertThat(host.getFirst()).startsWith("EnclaveException").contains("app.Safe#count()");
    assertThat(host.getLast()).contains("no secret \"planted\"");
    assertThat(count()).isEqualTo(before + 1);
    assertThat(app.entries()).noneMatch(entry -> entry.contains("#count"));
    assertThat(app.report().get("remote").toString())
        .contains("app.Safe#count()", KeyFiles.fingerprint(Vault.key("client").getPublic()));
  }

  @Test
  void aRelaySeesNoSecretAndNoneLiesOnDisk() throws IOException {
    byte[] secret = "the secret itself".getBytes(UTF_8);
    try (Middle middle = Middle.relaying(served.address());
        AttestedChannel channel = through(middle, "owner")) {
      channel.provision("watched", secret);
      assertThat(middle.fromClient.toString(UTF_8))
          .isNotEmpty()
          .doesNotContain("secret itself", "watched");
    }
    assertThat(served.<byte[]>call(vault -> vault.reveal("watched"))).isEqualTo(secret);
    byte[] stored =
        Files.readAllBytes(
            served.state().resolve("secrets/image-" + app.measurement() + "/watched"));
    assertThat(new String(stored, UTF_8)).doesNotContain("secret itself");
    assertThat(
            served
                .host(app, "unseal-hex:" + HexFormat.of().formatHex(stored) + ":watched")
                .run()
                .out())
        .startsWith("UnsealException");
  }

  @Test
  void aRelayThatSwapsTheKeyIsFoundOutWhateverEvidenceItShows() throws Exception {
    KeyPair own = Vault.key("stranger");
    byte[] recorded = Middle.evidenceFrom(served.address(), new byte[Protocol.NONCE_BYTES]);
    UnaryOperator<byte[]> fresh =
        nonce -> Io.get(() -> Middle.evidenceFrom(served.address(), nonce));
    UnaryOperator<byte[]> throughAnEntry =
        nonce -> {
          Path file = Io.scratch().resolve("evidence");
          String binding = HexFormat.of().formatHex(Protocol.binding(own.getPublic(), nonce));
          served.host(app, "attest-hex:" + file + ":" + binding).run().succeeded();
          return Io.get(() -> Files.readAllBytes(file));
        };
    Map<UnaryOperator<byte[]>, String> attacks =
        Map.of(_ -> recorded, "data", fresh, "data", throughAnEntry, "purpose");
    for (var attack : attacks.entrySet()) {
      try (Middle middle = Middle.swapping(own, attack.getKey())) {
        assertThatThrownBy(() -> through(middle, "owner").provision("key", new byte[1]))
            .isInstanceOf(EvidenceRefusedException.class)
            .hasMessageContaining(attack.getValue());
        assertThat(middle.fromClient.size()).isZero();
      }
    }
  }

  @Test
  void aReplayedRecordOrSessionRunsNothingAgain() throws IOException {
    try (Middle middle = Middle.relaying(served.address());
        AttestedChannel channel = through(middle, "client")) {
      Vault.Entries vault = channel.entries(Vault.Entries.class, Vault.CLASS);
      int first = vault.count();
      try (Socket again = Middle.connect(served.address())) {
        again.getOutputStream().write(middle.fromClient.toByteArray());
        again.shutdownOutput();
        assertThat(again.getInputStream().readAllBytes()).isNotEmpty();
      }
      middle.toEnclave =
          (record, out) ->
              out.write(ByteBuffer.allocate(2 * record.length).put(record).put(record).array());
      assertThat(vault.count()).isEqualTo(first + 1);
      assertThatThrownBy(vault::count).hasMessageContaining("broke");
      assertThat(count()).isEqualTo(first + 2);
    }
  }

  @Test
  void aRequestThatIsCutOrChangedDoesNotRun() throws IOException {
    AtomicInteger records = new AtomicInteger();
    Middle.Tampering afterOneRecord =
        (record, out) -> {
          out.write(records.getAndIncrement() == 0 ? record : new byte[0]);
          out.close();
        };
    Middle.Tampering flipped =
        (record, out) -> {
          record[record.length / 2] ^= 1;
          out.write(record);
        };
    for (Middle.Tampering tampering : List.of(afterOneRecord, flipped)) {
      try (Middle middle = Middle.relaying(served.address());
          AttestedChannel channel = through(middle, "owner")) {
        middle.toEnclave = tampering;
        assertThatThrownBy(() -> channel.provision("cut", new byte[40_000]))
            .hasMessageContaining("broke");
      }
    }
    assertThatThrownBy(() -> served.call(vault -> vault.reveal("cut")))
        .hasMessageContaining("no secret");
  }

  @Test
  void aReplyThatIsCutOrHeldBackIsAnErrorAndEndsTheChannel() throws IOException {
    Middle.Tampering cut =
        (record, out) -> {
          out.write(record);
          out.close();
        };
    for (Middle.Tampering tampering : List.<Middle.Tampering>of(cut, (_, _) -> {})) {
      try (Middle middle = Middle.relaying(served.address());
          AttestedChannel channel = through(middle, "client")) {
        Vault.Entries vault = channel.entries(Vault.Entries.class, Vault.CLASS);
        vault.count();
        channel.setTimeout(Duration.ofMillis(300));
        middle.toClient = tampering;
        assertThatThrownBy(() -> vault.wrap(new byte[40_000], false))
            .hasMessageContainingAll("broke", "may have run");
        assertThatThrownBy(vault::count).hasMessageContaining("is closed");
      }
    }
  }

  @Test
  void nothingIsSentUnlessThePolicyNamesThisEnclave() {
    Function<Policy.Builder, org.assertj.core.api.AbstractThrowableAssert<?, ?>> opening =
        policy ->
            assertThatThrownBy(
                () -> AttestedChannel.open(served.address(), policy.build(), Vault.key("owner")));
    opening.apply(Vault.believing(served.state())).hasMessageContaining("any enclave");
    opening
        .apply(Vault.believing(served.state()).measurement("0".repeat(64)))
        .isInstanceOf(EvidenceRefusedException.class);
    opening
        .apply(
            Policy.builder()
                .allow(Allowance.SOFTWARE)
                .measurement(app.measurement())
                .platformKey(Vault.key("stranger").getPublic()))
        .isInstanceOf(EvidenceRefusedException.class);
  }

  /** The image has only a part of the JDK's TLS, and a stranger may offer anything. */
  @Test
  void opensslGetsEvidenceOrAnAlertWhateverItOffers() {
    assumeTrue(
        new Command("sh", "-c", "command -v openssl").run().status() == 0,
        "openssl is not installed");
    Path folder = Io.scratch();
    byte[] ask = new Packet().text(Protocol.ATTEST).bytes(new byte[Protocol.NONCE_BYTES]).toFrame();
    // An empty request then makes the enclave hang up.
    Io.write(folder.resolve("ask"), Arrays.copyOf(ask, ask.length + Integer.BYTES));
    Function<String, String> shell =
        line -> new Command("sh", "-c", line).in(folder).merged().run().out();
    Function<String, String> offering =
        options ->
            shell.apply(
                "openssl s_client -quiet -connect " + served.address() + " " + options + " <ask");
    for (String key : List.of("rsa", "ed25519")) {
      new Command(
              "sh",
              "-c",
              "openssl req -x509 -nodes -subj /CN=é -utf8 -addext subjectAltName=DNS:a.test,IP:::1,URI:x:y -newkey %s -keyout %<s.key -out %<s.pem"
                  .formatted(key))
          .in(folder)
          .run()
          .succeeded();
    }

    for (String options :
        List.of(
            "-servername xn--bcher-kva.test -status -sess_out session",
            "-sess_in session",
            "-groups brainpoolP256r1:X448 -maxfraglen 512",
            "-requestCAfile rsa.pem",
            "-cert rsa.pem -key rsa.key",
            "-cert ed25519.pem -key ed25519.key")) {
      assertThat(offering.apply("-alpn cleave/1 " + options))
          .as(options)
          .contains("cleave-evidence 1");
    }
    for (String options :
        List.of(
            "-tls1_2",
            "-alpn h2",
            "-ciphersuites TLS_CHACHA20_POLY1305_SHA256",
            "-sigalgs ed448",
            "-groups ffdhe2048")) {
      assertThat(offering.apply(options))
          .as(options)
          .contains("alert number")
          .doesNotContain("cleave-evidence");
    }
  }

  private static App client() {
    String library = Command.cleave("classpath", "client").run().succeeded().out().strip();
    List<Path> jars = Stream.of(library.split(":", -1)).map(Path::of).toList();
    App client =
        App.of(
            App.compile(
                17,
                jars,
                """
                import dev.cleave.attest.*; import dev.cleave.client.*; import java.nio.file.Path;
                @Trusted class Own { static int same(int n) { return n; } }
                public class Main {
                  interface Safe { int count(); }
                  public static void main(String[] args) throws Exception {
                    Policy policy = Policy.read(Path.of("policy.toml"));
                    try (var channel = AttestedChannel.open(args[0], policy, KeyFiles.readPair(Path.of(args[1])))) {
                      System.out.println(Own.same(channel.entries(Safe.class, "app.Safe").count()));
                    }
                  }
                }
                """),
            "Class-Path: "
                + jars.stream().map(jar -> jar.toUri().toString()).collect(joining(" ")));
    Io.write(
        client.folder().resolve("policy.toml"),
        "measurements = ['%s']\nplatform-keys = ['%s/platform.pem']\nallow = ['software']"
            .formatted(app.measurement(), served.state()));
    return client;
  }

  private void assertCounts(Command client) {
    int before = count();
    assertThat(
            client
                .with(served.address(), Vault.KEYS.resolve("client.key"))
                .run()
                .succeeded()
                .lines())
        .containsExactly("" + (before + 1));
  }

  @Test
  void theClientLibraryRunsOnJava17() {
    App client = client();
    assertCounts(Command.java(Command.jdk17(), "-jar", client.jar()).in(client.folder()));
  }

  @Test
  @Thorough
  void aClientCanItselfBeSplitAndPacked() {
    App client = client();
    assertCounts(client.inline().split());
    assertCounts(client.inline("--pack").split().env("CLEAVE_CACHE", client.folder().toString()));
  }

  @Test
  void anOrdinaryHostRelaysToo() throws IOException {
    Path state = Vault.newState();
    Command command = app.split("next", "wait", "length:key").env("CLEAVE_STATE", state.toString());
    try (Command.Running host = command.env("CLEAVE_LISTEN", "0").merged().start()) {
      String address = host.readLine().replaceFirst(".* ", "");
      Verdict unknown = AttestedChannel.inspect(address, Policy.builder().build(), Instant.now());
      assertThat(unknown.accepted()).isFalse();
      Policy policy = Vault.believing(state).measurement(unknown.measurement()).build();
      try (AttestedChannel channel = AttestedChannel.open(address, policy, Vault.key("owner"))) {
        channel.provision("key", new byte[7]);
      }
      assertThat(host.finish().succeeded().lines()).endsWith("7");
    }
  }
}
