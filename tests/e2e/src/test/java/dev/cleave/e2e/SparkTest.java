package dev.cleave.e2e;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.summingLong;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** The example and some more functions, on real Spark. */
@Thorough
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SparkTest {
  private static final String EXAMPLE = "spark-sales";
  private static final String PARSE = "com.example.sales.ParseSales";
  private static final String SUM = "com.example.sales.Sum";

  private Owner owner;
  private App app;
  private Path sales;
  private Path encrypted;
  private Path job;
  private Map<String, Long> sums;

  @BeforeAll
  void buildAndEncrypt() {
    owner = new Owner();
    app = build("spark-4");
    sales = Engines.generate(EXAMPLE, "com.example.sales.Sales", 30_000);
    encrypted = owner.encrypt(sales);
    job = owner.job(encrypted, List.of(PARSE, SUM));
    sums = rows().collect(groupingBy(row -> row[1], summingLong(row -> Long.parseLong(row[3]))));
  }

  /** Against only the jars that the program names, which is much quicker than against all. */
  private App build(String engine) {
    Path jars = Engines.jars(engine);
    String provided =
        App.classPath(
            Engines.list(jars).stream()
                .filter(
                    jar ->
                        jar.getFileName()
                            .toString()
                            .matches(
                                "(spark-(core|common-utils|sql-api)|scala-library|hadoop-client-api).*"))
                .toList());
    String shields =
        Stream.of("Above", "ByDigits", "Merge", "Describe", "Words")
            .map(name -> "\n\"app.Steps$" + name + "\" = \"dev.cleave.spark.SparkShield\"")
            .collect(joining());
    App built =
        Engines.extended(EXAMPLE, "spark", Engines.jars("spark-3"))
            .configured(
                owner
                    .trusting(Engines.configurationOf(EXAMPLE))
                    .replace("dev.cleave.spark.ShieldedJob", "app.Main")
                    .replace("[shields]", "[shields]" + shields));
    Result result =
        built.build("--classpath", Engines.librariesOf(EXAMPLE) + "/*", "--provided", provided);
    assertThat(result.succeeded().err()).doesNotContain("warning");
    return built;
  }

  private Stream<String[]> rows() {
    return Io.read(sales).lines().map(line -> line.split("\t", -1));
  }

  private List<String> expectedSums() {
    return sums.entrySet().stream()
        .map(sum -> "(" + sum.getKey() + "," + sum.getValue() + ")")
        .sorted()
        .toList();
  }

  private static Command spark(Path jdk, String engine, String mainClass) {
    return Command.java(jdk, "@" + Engines.EXAMPLES.resolve("engines/spark-options"))
        .with("-XX:TieredStopAtLevel=1", "-cp", Engines.jars(engine) + "/*")
        .with("org.apache.spark.deploy." + mainClass)
        .env("SPARK_LOCAL_IP", "127.0.0.1")
        .in(Io.scratch())
        .patiently();
  }

  private static Command submit(Path jdk, String engine, String master) {
    return spark(jdk, engine, "SparkSubmit")
        .with("--master", master, "--conf", "spark.ui.enabled=false")
        .with("--conf", "spark.hadoop.mapreduce.input.fileinputformat.split.maxsize=200000");
  }

  private void runsEverythingLocally(App image, Path jdk, String engine) {
    Path out = Io.scratch();
    Path stages =
        owner.job(
            encrypted,
            List.of(
                PARSE,
                SUM,
                "app.Steps$Above",
                "app.Steps$ByDigits",
                "app.Steps$Merge",
                "app.Steps$Describe",
                "app.Steps$Words"),
            "least=5000");
    Path cards = owner.encrypt(sales, "--field", 3);
    Io.write(cards, Io.read(cards) + "-1\tnobody\t\t0\n");
    try (Owner.Broker broker = owner.broker(image)) {
      Command command =
          submit(jdk, engine, "local[2]")
              .with(image.dist().resolve("host.jar"), "local", job, stages, encrypted, cards, out);
      assertThat(broker.known(command).run().succeeded().lines())
          .containsExactly(
              "The job has 2 steps that reduce. Pass --partitions a number for each, with commas.",
              "The shuffle repeats pieces",
              "1000 numbers were squared inside, to 332833500",
              "1 enclave");
    }
    assertThat(owner.result(out.resolve("sums"), job)).isEqualTo(expectedSums());
    assertThat(owner.result(out.resolve("stages"), stages))
        .containsExactlyInAnyOrderElementsOf(
            sums.values().stream()
                .filter(sum -> sum >= 5000)
                .collect(groupingBy(sum -> sum.toString().length(), counting()))
                .entrySet()
                .stream()
                .flatMap(count -> Stream.of(count.getValue() + " have", count.getKey() + " digits"))
                .toList());
    List<String> masked =
        rows().map(row -> row[0] + "\t" + "*".repeat(12) + row[2].substring(12)).sorted().toList();
    for (String way : List.of("sql", "batched")) {
      List<String> lines = Engines.linesIn(out.resolve(way));
      assertThat(lines.getFirst()).as("a null cell").isEqualTo("-1\t");
      Path column =
          Io.write(out.resolve(way + ".tsv"), String.join("\n", lines.subList(1, lines.size())));
      assertThat(owner.decrypt(column, "--field", 2).succeeded().lines()).isEqualTo(masked);
    }
  }

  @Test
  void functionsAggregationsAndUdfsRunOnSpark4() {
    runsEverythingLocally(app, Command.JDK_25, "spark-4");
  }

  @Test
  void theyRunOnSpark3WithJava17() {
    runsEverythingLocally(build("spark-3"), Command.jdk17(), "spark-3");
  }

  @Test
  void theResultIsExactThoughAnExecutorAndItsEnclaveAreKilled() throws IOException {
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    String master = "spark://127.0.0.1:" + port;
    Path home = Io.scratch();
    Files.createSymbolicLink(home.resolve("jars"), Engines.jars("spark-4"));
    Files.createFile(home.resolve("RELEASE"));
    Path out = Io.scratch().resolve("sums");
    try (Owner.Broker broker = owner.broker(app);
        var _ = daemon(home, "master.Master", "--port", port);
        var first =
            daemon(home, "worker.Worker", "--cores", 1, "--work-dir", Io.scratch(), master);
        var second =
            daemon(home, "worker.Worker", "--cores", 1, "--work-dir", Io.scratch(), master)) {
      Command command =
          submit(Command.JDK_25, "spark-4", master)
              .with("--conf", "spark.executor.extraJavaOptions=-XX:TieredStopAtLevel=1");
      broker.variables().forEach(set -> command.with("--conf", "spark.executorEnv." + set));
      command.with(app.dist().resolve("host.jar"), "paused", job, encrypted, out);
      try (Command.Running driver = command.start()) {
        // Each executor holds map output that the next stage needs.
        assertThat(driver.readLine()).isEqualTo("the first stage is done");
        List<ProcessHandle> executors =
            Stream.of(first, second).flatMap(worker -> worker.process.children()).toList();
        assertThat(executors).hasSize(2).allSatisfy(one -> assertThat(enclavesOf(one)).hasSize(1));
        ProcessHandle victim = executors.getFirst();
        enclavesOf(victim).forEach(ProcessHandle::destroyForcibly);
        victim.destroyForcibly();
        // And the other loses its enclave alone.
        enclavesOf(executors.getLast()).forEach(ProcessHandle::destroyForcibly);
        driver.writeLine();
        assertThat(driver.finish().succeeded().lines())
            .containsExactly("a new executor has run the job");
      } finally {
        Stream.of(first, second)
            .flatMap(worker -> worker.process.descendants())
            .forEach(ProcessHandle::destroyForcibly);
      }
    }
    assertThat(owner.result(out, job)).isEqualTo(expectedSums());
  }

  private static List<ProcessHandle> enclavesOf(ProcessHandle executor) {
    return executor
        .children()
        .filter(child -> child.info().commandLine().orElse("").contains("enclave.options"))
        .toList();
  }

  private static Command.Running daemon(Path home, String mainClass, Object... arguments) {
    return spark(Command.JDK_25, "spark-4", mainClass)
        .with("--host", "127.0.0.1", "--webui-port", 0)
        .with(arguments)
        .env("SPARK_HOME", home.toString())
        .env("SPARK_SCALA_VERSION", "2.13")
        .env("JAVA_HOME", Command.JDK_25.toString())
        .start();
  }
}
