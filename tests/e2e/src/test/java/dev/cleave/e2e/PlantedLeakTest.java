package dev.cleave.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/**
 * Each example that has a secret is refused with one line changed. Other tests build them as they
 * are.
 */
@Thorough
class PlantedLeakTest {
  private static final Path SHIELD = Command.ROOT.resolve("shield/target/classes");

  /** The example, compiled with a piece of its source replaced. */
  private static App planted(String example, List<Path> libraries, String piece, String leak) {
    Map<String, String> sources = new TreeMap<>();
    Io.files(Engines.EXAMPLES.resolve(example + "/src/main/java"))
        .forEach((name, bytes) -> sources.put(name, new String(bytes, UTF_8)));
    sources.values().removeIf(text -> !text.contains(piece));
    assertThat(sources).as("the files with " + piece).hasSize(1);
    sources.replaceAll((_, text) -> text.replace(piece, leak));
    Path built = Engines.EXAMPLES.resolve(example + "/target/classes");
    List<Path> path = new ArrayList<>(libraries);
    path.add(built);
    SortedMap<String, byte[]> classes = Io.files(built);
    classes.putAll(App.javac(17, path, sources));
    return App.of(classes);
  }

  @Test
  void theVaultPutsItsKeyInAToken() {
    planted("token-vault", List.of(), "new Token(user, tag(user))", "new Token(user, key)")
        .build("--main", "com.example.vault.Main")
        .refused("a secret reaches the result of com.example.vault.Vault#issue");
  }

  @Test
  void theSignerReturnsTheWrongHalf() {
    List<Path> jars = Engines.list(Engines.librariesOf("signing-service"));
    planted("signing-service", jars, "keys.getPublic()", "keys.getPrivate()")
        .build("--main", "com.example.signing.Main", "--classpath", App.classPath(jars))
        .refused("a secret reaches the result of com.example.signing.Signer#publicKey");
  }

  @Test
  void theTokenizerAuditsTheCard() {
    List<Path> jars = new ArrayList<>();
    Path folder = Io.scratch();
    Io.unzip(Engines.jarOf("spring-tokenizer"))
        .forEach(
            (name, bytes) -> {
              if (name.endsWith(".jar") && !name.contains("cleave-api")) {
                jars.add(Io.write(folder.resolve(name), bytes));
              }
            });
    planted("spring-tokenizer", jars, "record(\"tokenized\")", "record(\"tokenized \" + card)")
        .build("--main", "com.example.tokenizer.Application", "--classpath", App.classPath(jars))
        .refused("a secret reaches the host's com.example.tokenizer.AuditLog#record");
  }

  @Test
  void theNotaryPrintsItsKey() {
    String update = "signature.update(document);";
    String print = "System.err.println(java.util.Arrays.toString(Enclave.secret(KEY)));";
    App app = planted("key-custody", List.of(), update, update + print);
    Command.cleave("keygen", "client").in(app.folder()).run().succeeded();
    app.configured("[remote]\nclients = ['client.pub']")
        .build("--main", "com.example.custody.app.Main")
        .refused("a secret reaches standard output or error");
  }

  @Test
  void theMicrophoneLetsTheSoundDecideUndeclared() {
    App app =
        planted(
            "private-sensor",
            List.of(SHIELD),
            "Enclave.declassify(sum / RATE >= LOUD)",
            "sum / RATE >= LOUD");
    Command.cleave("keygen", "owner").in(app.folder()).run().succeeded();
    app.configured(Engines.configurationOf("private-sensor"))
        .build("--main", "com.example.sensor.app.Main", "--classpath", SHIELD)
        .refused("com.example.sensor.app.Microphone#listen", "through a branch on it");
  }

  @Test
  void aSparkFunctionPrintsACard() {
    Path engine = Engines.jars("spark-4");
    List<Path> jars = new ArrayList<>(Engines.list(Engines.librariesOf("spark-sales")));
    jars.addAll(Engines.list(engine));
    String mask = "String mask(String number) {";
    onEngine(
            planted("spark-sales", jars, mask, mask + "System.out.println(number);"),
            "spark-sales",
            engine,
            "")
        .refused("com.example.sales.Cards.mask", "a secret reaches standard output or error");
  }

  @Test
  void aHadoopMapperHandsItsLinesToTheHost() {
    Path engine = Engines.jars("hadoop-3.5");
    String shield = "'app.Sampling$Lines' = 'dev.cleave.hadoop.HadoopShield'";
    onEngine(Engines.extended("hadoop-grep", "sampling", engine), "hadoop-grep", engine, shield)
        .refused("a secret reaches the host's app.Sampling#note");
  }

  private static Result onEngine(App app, String example, Path engine, String shield) {
    String toml = Engines.configurationOf(example).replace("[shields]", "[shields]\n" + shield);
    return app.configured(new Owner().trusting(toml))
        .build("--classpath", Engines.librariesOf(example) + "/*", "--provided", engine + "/*");
  }
}
