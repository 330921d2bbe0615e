package dev.cleave.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cleave.attest.Allowance;
import dev.cleave.attest.Policy;
import dev.cleave.client.AttestedChannel;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What the build makes of {@code @Remote} and {@code [remote]}. */
class RemoteBuildTest {
  private static final String CLIENT = "[remote]\nclients = ['" + Vault.KEYS + "/client.pub']\n";

  @Test
  void eachUnfitEntryIsNamed() {
    App.of(
            """
            record Tree(List<Tree> children) {}
            class Plain { @Remote static void neutral() {} }
            @Trusted class Safe {
              @Remote void virtual() {}
              @Remote @Entry static void both() {}
              @Remote static Map<String, String> map() { return null; }
              @Remote static void tree(Tree tree) {}
              @Remote static Safe itself() { return null; }
              @Remote static void listed() {}
            }
            public class Main { public static void main(String[] args) {} }
            """)
        .configured("entry = ['app.Safe#listed']\n[remote]\nentries = ['app.Safe#mop']")
        .build()
        .refused(
            "no key may call it",
            "not in a trusted class",
            "app.Safe.virtual(Main.java:4)",
            "this has @Entry",
            "entry names \"app.Safe#listed\"",
            "java.util.Map<",
            "app.Tree, which holds itself",
            "return app.Safe",
            "Did you mean map");
  }

  @Test
  void hostCodeMayNotCallAnEntryAndIsWarnedOfSealing() {
    App.of(
            """
            @Trusted class Safe { static void open() {} }
            public class Main { public static void main(String[] args) { Enclave.seal(new byte[0]); Safe.open(); } }
            """)
        .configured(CLIENT + "entries = ['app.Safe#open']")
        .build()
        .refused(
            "app.Main.main(Main.java:2)",
            "only for remote clients",
            "host code calls Enclave.seal");
  }

  @Test
  void aKeyThatIsNoPublicKeyIsRefusedUnquoted() {
    Path secret = Vault.KEYS.resolve("client.key");
    Result result =
        App.of("public class Main {}")
            .configured(
                "[remote]\nclients = ['"
                    + secret
                    + "',\n'absent.pub',\n'sha256:12']\n[sealing]\nroot = 'hsm'")
            .build();
    result.refused("cleave.toml:2", "cleave.toml:3", "64 hex digits", "file or tpm");
    assertThat(result.err()).doesNotContain(Io.read(secret).lines().toList().get(1));
  }

  @Test
  @Thorough
  void anImageBuiltFromATraceKeepsTheChannelThatTheTraceNeverUsed() throws IOException {
    App app = Vault.configured("");
    Path state = Vault.newState();
    Command.cleave("trace", "app.jar", "--out", "t.trace", "--", "length:key", "next")
        .in(app.folder())
        .env("CLEAVE_STATE", state.toString())
        .run()
        .succeeded();
    app.built("--shred", "traced", "--trace", "t.trace");
    try (Served served = Served.start(app.dist(), state);
        AttestedChannel channel = served.channel("owner")) {
      channel.provision("key", new byte[5]);
      assertThat(served.host(app, "length:key", "next").run().lines()).containsExactly("5", "1");
      for (boolean truncate : List.of(true, false)) {
        served.corruptRegion(
            truncate,
            () -> assertThat(served.host(app, "length:key").run().lines()).containsExactly("5"));
      }
    }
  }

  @Test
  @Thorough
  void whatTheChannelDoesWithoutStaysIfTheProgramNeedsIt() {
    App app =
        App.of(
                """
                @Trusted class Safe {
                  static String show(Object value) { return "" + value; }
                  static int hello() throws Exception {
                    var engine = javax.net.ssl.SSLContext.getDefault().createSSLEngine();
                    engine.setUseClientMode(true);
                    engine.setEnabledProtocols(new String[] {"TLSv1.2"});
                    var record = java.nio.ByteBuffer.allocate(1 << 15);
                    engine.wrap(record.slice(0, 0), record);
                    return record.get(0);
                  }
                }
                public class Main {
                  public static void main(String[] args) throws Exception {
                    System.out.println(Safe.show(new Date(0)) + Safe.show(java.time.Instant.EPOCH) + Safe.hello());
                  }
                }
                """)
            .configured(CLIENT)
            .built();

    assertThat(app.split().env("CLEAVE_STATE", Vault.newState().toString()).run().succeeded().out())
        .isEqualTo(app.unsplit().env("TZ", "UTC").run().succeeded().out());
    assertThat(Io.read(app.dist().resolve("code.json")))
        .contains("sun.security.ssl.ClientHandshakeContext");
    assertThat(Vault.app().methods()).isLessThan(app.methods() - 3000);
  }

  @Test
  @Thorough
  void anInlineImageHasAChannelThatSaysWhatItIs() throws IOException {
    App app = Vault.configured("").inline();
    Path state = Vault.newState();
    Command command =
        app.split(Command.jdk17(), "next", "wait").env("CLEAVE_STATE", state.toString());
    try (Command.Running host = command.env("CLEAVE_LISTEN", "0").merged().start()) {
      assertThat(host.readLine()).contains("insecure");
      String address = host.readLine().replaceFirst(".* ", "");
      assertThat(
              AttestedChannel.inspect(address, Policy.builder().build(), Instant.now()).backend())
          .hasValue("inline");
      Policy policy =
          Vault.believing(state.resolve("development"))
              .allow(Allowance.DEBUG)
              .measurement("0".repeat(64))
              .build();
      try (AttestedChannel channel = AttestedChannel.open(address, policy, Vault.key("client"))) {
        assertThat(channel.entries(Vault.Entries.class, Vault.CLASS).count()).isEqualTo(2);
      }
    }
    assertThat(Served.command(app.dist(), state).run().err()).contains("--backend process");
  }

  @Test
  @Thorough
  void aRemoteEntryLogsWithoutAHostAndIsWarnedOfOtherCallsOut() {
    List<Path> jars = RealLibrariesTest.jars("slf4j-api");
    App app =
        App.of(
                App.compile(
                    17,
                    jars,
                    """
                    @Untrusted class Settings { static int rounds() { return 3; } }
                    @Trusted class Late { static final int ROUNDS = Settings.rounds(); @Remote static int count() { return ROUNDS; } }
                    @Trusted public class Main {
                      @Remote static int count() { org.slf4j.LoggerFactory.getLogger("safe").info("counted {}", 7); return 7; }
                    }
                    """))
            .configured("[remote]\nclients = ['%s/client.pub']".formatted(Vault.KEYS));
    assertThat(app.build("--library", "--pack", "-cp", App.classPath(jars)).succeeded().err())
        .contains("the remote entry app.Late#count() reaches app.Settings#rounds() on the host")
        .doesNotContain("HostLog");
    Served served = Served.start(app.dist(), Vault.newState());
    try (served;
        AttestedChannel channel = served.channel("client")) {
      assertThat(channel.entries(Vault.Entries.class, "app.Main").count()).isEqualTo(7);
      assertThatThrownBy(channel.entries(Vault.Entries.class, "app.Late")::count)
          .hasMessageContaining("0 hosts are attached");
    }
    assertThat(served.running().finish().err()).contains("INFO safe - counted 7");
  }
}
