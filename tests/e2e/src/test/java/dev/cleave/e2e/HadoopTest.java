package dev.cleave.e2e;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** One image, with Hadoop's own mapper and reducer, on real Hadoop. The plain job is the oracle. */
@Thorough
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class HadoopTest {
  private static final String EXAMPLE = "hadoop-grep";
  private static final String PATTERN = "user=[0-9]+";
  private static final String MAPPER = "org.apache.hadoop.mapreduce.lib.map.RegexMapper";
  private static final String SUM = "org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer";
  private static final String NO_LOG = "-Dlog4j.defaultInitOverride=true";
  private static final Object[] QUICK = {"-D", "mapreduce.client.progressmonitor.pollinterval=20"};
  private static final Object[] DIVIDED = {
    "-D", "mapreduce.input.fileinputformat.split.maxsize=700000", "-D", "mapreduce.job.reduces=2"
  };

  private Owner owner;
  private App app;
  private Owner.Broker broker;
  private Path log;
  private Path encrypted;
  private Path job;
  private List<String> expected;

  @BeforeAll
  void buildAndEncrypt() {
    owner = new Owner();
    Path jars = Engines.jars("hadoop-3.5");
    app =
        Engines.extended(EXAMPLE, "hadoop", jars)
            .configured(
                owner
                    .trusting(Engines.configurationOf(EXAMPLE))
                    // One of the steps prints its input, to show that the shield drops that.
                    .replace("flows = \"explicit\"", "flows = \"off\"")
                    .replace("dev.cleave.hadoop.ShieldedJob", "app.Main")
                    .replace(
                        "[shields]",
                        "[shields]\n\"app.Steps$Parse\" = \"dev.cleave.hadoop.HadoopShield\""));
    Result built =
        app.build("--classpath", Engines.librariesOf(EXAMPLE) + "/*", "--provided", jars + "/*");
    assertThat(built.succeeded().err()).doesNotContain("warning");
    broker = owner.broker(app);
    log = Engines.generate(EXAMPLE, "com.example.grep.Log", 2);
    encrypted = owner.encrypt(log);
    job = owner.job(encrypted, List.of(MAPPER, SUM, SUM), "mapreduce.mapper.regex=" + PATTERN);
    Path plain = Io.scratch().resolve("plain");
    java(app.jar() + ":" + jars + "/*", "com.example.grep.Plain")
        .with(QUICK)
        .with(PATTERN, log, plain)
        .run()
        .succeeded();
    expected = Engines.linesIn(plain);
    assertThat(expected).hasSizeGreaterThan(5000);
  }

  @AfterAll
  void stopTheBroker() {
    broker.close();
  }

  private static Command java(String classPath, String mainClass) {
    return Command.java(
            Command.JDK_25, "-XX:TieredStopAtLevel=1", NO_LOG, "-cp", classPath, mainClass)
        .in(Io.scratch());
  }

  /** What the command {@code hadoop jar host.jar} runs. */
  private Command hadoopJar(String classPath, Object... arguments) {
    return java(classPath, "org.apache.hadoop.util.RunJar")
        .with(app.dist().resolve("host.jar"))
        .with(arguments);
  }

  private Command local(String engine, String mode) {
    return broker.known(hadoopJar(Engines.jars(engine) + "/*", mode).with(QUICK));
  }

  @Test
  void theCountsAreThoseOfThePlainJobAndOpenOnlyWhole() {
    Path output = Io.scratch().resolve("counts");
    local("hadoop-3.4", "job").with(DIVIDED).with(job, encrypted, output).run().succeeded();
    assertThat(owner.result(output, job)).isEqualTo(expected);
    Io.files(output)
        .values()
        .forEach(bytes -> assertThat(new String(bytes, ISO_8859_1)).doesNotContain("user="));

    Path other = owner.job(encrypted, List.of(MAPPER, SUM), "mapreduce.mapper.regex=x");
    assertThat(owner.decrypt(output, "--result-of", other).err()).contains("is not, or not only");
    Path part = output.resolve("part-r-00001.enc");
    Io.copy(part, output.resolve("part-r-00002.enc"));
    assertRefused(owner.decrypt(output), "The result repeats piece 2 of 2");
    Io.run(() -> Files.delete(part));
    Io.run(() -> Files.delete(output.resolve("part-r-00002.enc")));
    assertRefused(owner.decrypt(output), "The result lacks piece 2 of 2");
  }

  /** The files are those of {@link StoredFormatsTest}. */
  @Test
  void aJobOfTheFirstFormatStillRuns() {
    Path stored = Io.copy(Path.of("src/test/stored-1/data"), Io.scratch().resolve("data"));
    String libraries = Engines.librariesOf(EXAMPLE) + "/*:" + Engines.jars("hadoop-3.5") + "/*";
    java(libraries, "dev.cleave.hadoop.ShieldedJob")
        .with(QUICK)
        .with("grep.job", "log.enc", "again")
        .env("CLEAVE_SECRETS", "keys")
        .in(stored)
        .run()
        .succeeded();
    Command decrypt =
        Command.cleave("decrypt", "again", "--key", "keys/logs", "--out", "-").in(stored);
    assertThat(decrypt.run().lines())
        .containsExactlyInAnyOrder("user=0\t334", "user=1\t333", "user=2\t333");
  }

  private static void assertRefused(Result result, String why) {
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains(why);
    assertThat(result.out()).isEmpty();
  }

  @Test
  void noResultOpensIfTheHostDropsRepeatsOrSwapsASplitOrARecord() {
    Path outputs = Io.scratch();
    Result run =
        local("hadoop-3.5", "tamper").with(DIVIDED).with(job, encrypted, outputs).run().succeeded();
    assertThat(run.lines())
        .containsExactly(
            "HONEST: done",
            "DROP_SPLIT: The shuffle lacks pieces 172 to 341 of 489.",
            "REPEAT_SPLIT: The shuffle repeats pieces 172 to 341 of 489.",
            "SWAP_SPLIT: The encrypted file was changed or cut short, or the key is another of the"
                + " same name.",
            "DROP_RECORD: The shuffle lacks 3 records.",
            "REPEAT_RECORD: The shuffle repeats a record.",
            "SWAP_RECORDS: The shuffle has a record that was changed, moved to another key, or is"
                + " of another job.");
    assertThat(owner.result(outputs.resolve("HONEST"), job)).isEqualTo(expected);
    assertThat(Engines.list(outputs))
        .filteredOn(output -> !output.endsWith("HONEST"))
        .hasSize(6)
        .allSatisfy(output -> assertThat(owner.decrypt(output).status()).isEqualTo(1));
  }

  @Test
  void withNoReducerADroppedSplitShowsWhenTheResultIsOpened() {
    Path matches = owner.job(encrypted, List.of(MAPPER), "mapreduce.mapper.regex=" + PATTERN);
    Path output = Io.scratch().resolve("matches");
    local("hadoop-3.5", "job")
        .with(DIVIDED)
        .with("-D", "mapreduce.job.reduces=0", matches, encrypted, output)
        .run()
        .succeeded();
    assertThat(owner.result(output, matches)).hasSize((int) Io.read(log).lines().count());
    Io.run(() -> Files.delete(output.resolve("part-m-00001.enc")));
    assertRefused(owner.decrypt(output), "The result lacks pieces");
  }

  @Test
  void aStepsFailureDoesNotQuoteTheData() {
    Path parse = owner.job(encrypted, List.of("app.Steps$Parse", SUM));
    Result run = local("hadoop-3.5", "once").with(parse, encrypted, "out").merged().run();
    assertThat(run.out())
        .contains("app.Steps$Parse threw java.lang.NumberFormatException")
        .doesNotContain("user=");
  }

  @Test
  void aTupleWritableThatNamesAnUnexpectedClassIsRefused() {
    List<String> lines = local("hadoop-3.5", "tuples").run().succeeded().lines();
    assertThat(lines.getFirst()).isEqualTo("[alice,3] has 2");
    assertThat(lines.get(1)).startsWith("refused").contains("org.apache.hadoop.io.DoubleWritable");
  }

  /** The cluster's own class path has neither Cleave nor the image. */
  @Test
  void onHdfsAndYarnTheImageTravelsWithTheJobAndRetriesAreNoTampering() {
    String classPath = Engines.jars("hadoop-cluster") + "/*";
    Path site = Io.scratch();
    try (Command.Running cluster =
        Command.java(Command.JDK_25, "-XX:TieredStopAtLevel=1", NO_LOG, "-cp", classPath)
            .with(Path.of("src/test/engines/Cluster.java").toAbsolutePath(), site, encrypted)
            .env("JAVA_HOME", Command.JDK_25.toString())
            .in(site)
            .patiently()
            .start()) {
      assertThat(cluster.readLine()).isEqualTo("ready");
      Result run =
          hadoopJar(classPath, "retry", "-conf", site.resolve("site.xml"))
              .with("-D", "mapreduce.input.fileinputformat.split.maxsize=1100000")
              .with("-D", "mapred.child.env=" + String.join(",", broker.variables()))
              .with(job.toUri(), "/log.enc", "/counts")
              .patiently()
              .run();
      assertThat(run.succeeded().lines())
          .containsExactly("on YARN, 1 map and 1 reduce were tried again");
      assertThat(cluster.ask("/counts")).isEqualTo("copied");
      cluster.finish();
    }
    assertThat(owner.result(site.resolve("copy"), job)).isEqualTo(expected);
  }
}
