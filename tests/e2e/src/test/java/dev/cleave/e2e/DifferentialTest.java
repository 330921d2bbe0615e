package dev.cleave.e2e;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each program in {@code tests/programs} does the same split as unsplit, on each back end and host
 * JDK.
 */
class DifferentialTest {
  private static final Path CLASSES = Command.ROOT.resolve("tests/programs/target/test-classes");
  private static final String INLINE_WARNING =
      "cleave: warning: insecure: the inline back end .*\n";
  private static final String GRAMINE_WARNINGS =
      "(cleave: warning: insecure: the enclave runs on gramine-direct|Emulating a raw system).*\n";

  private static final int PROGRAMS_IN_A_SMALL_IMAGE = 4;

  /** Each program runs unsplit once, for all that are compared with it. */
  private static final Map<String, Result> UNSPLIT = new ConcurrentSkipListMap<>();

  private static App process;
  private static Map<String, byte[]> entries;

  private static List<String> all() {
    return Stream.of(CLASSES.resolve("programs").toFile().list()).sorted().toList();
  }

  static List<String> programs() {
    return all().stream()
        .filter(name -> name.matches(System.getProperty("programs", ".*")))
        .toList();
  }

  /** Every third case of a repeat in another mode, unless all or some by name are asked for. */
  private static <T> List<T> share(List<T> cases) {
    boolean whole = Boolean.getBoolean("matrix") || System.getProperty("programs") != null;
    return IntStream.range(0, cases.size())
        .filter(i -> whole || i % 3 == 0)
        .mapToObj(cases::get)
        .toList();
  }

  static List<String> somePrograms() {
    return share(programs());
  }

  static List<List<String>> someGroups() {
    return share(groups());
  }

  /** One application that runs the program named by its argument. */
  @BeforeAll
  static void buildAllInOne() {
    assertThat(all()).hasSizeGreaterThanOrEqualTo(30);
    entries = application(all());
    process = App.of(entries).built();
  }

  private static Map<String, byte[]> application(List<String> names) {
    String cases =
        names.stream()
            .map(name -> "case \"%s\" -> programs.%1$s.Main.main(new String[0]);".formatted(name))
            .collect(joining());
    Map<String, byte[]> files =
        App.compile(
            17,
            List.of(CLASSES),
            "public class Main { public static void main(String[] a) throws Throwable { switch"
                + " (a[0]) {"
                + cases
                + "} } }");
    Io.files(CLASSES)
        .forEach(
            (path, bytes) -> {
              if (names.contains(path.split("/", -1)[1])) {
                files.put(path, bytes);
              }
            });
    return files;
  }

  /** Built at its first use. */
  private static final class Inline {
    static final App APP = App.of(entries).inline();
  }

  /** Programs far apart in the alphabet have little in common. */
  private static List<List<String>> groups() {
    List<String> names = programs();
    int count = Math.ceilDiv(names.size(), PROGRAMS_IN_A_SMALL_IMAGE);
    return IntStream.range(0, count)
        .mapToObj(
            group ->
                IntStream.iterate(group, i -> i < names.size(), i -> i + count)
                    .mapToObj(names::get)
                    .toList())
        .toList();
  }

  /** Built at its first use. */
  private static final class Sgx {
    static final App APP = App.of(entries).built("--backend", "sgx");
  }

  /** Built at its first use. */
  private static final class Vm {
    static final App APP = App.of(entries).built("--backend", "vm");
  }

  private static Result unsplit(String name) {
    Result expected = UNSPLIT.computeIfAbsent(name, _ -> process.unsplit(name).merged().run());
    assertThat(expected.out()).isNotBlank().doesNotContain("\tat programs.");
    return expected;
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("programs")
  void splitProgramBehavesAsTheUnsplitOne(String name) {
    Result expected = unsplit(name);
    assertSame(name + " on 17", process.split(Command.jdk17(), name).merged().run(), expected);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("somePrograms")
  @Thorough
  void alsoInline(String name) {
    Result expected = unsplit(name);
    Result run = Inline.APP.split(name).merged().run();
    assertThat(run.out()).containsPattern(INLINE_WARNING);
    assertSame(
        name + " inline on 25",
        new Result(run.status(), run.out().replaceFirst(INLINE_WARNING, ""), ""),
        expected);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("programs")
  @Thorough
  @NeedsGramine
  void alsoOnGramine(String name) {
    Result run = Sgx.APP.split(name).env("CLEAVE_GRAMINE", "direct").merged().run();
    assertSame(
        name + " on Gramine",
        new Result(run.status(), run.out().replaceAll(GRAMINE_WARNINGS, ""), ""),
        unsplit(name));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("programs")
  @EnabledIfSystemProperty(
      named = "guests",
      matches = "true",
      disabledReason = "a boot for each program takes ten minutes in all; -Dguests runs it")
  @NeedsGuests
  void alsoInAGuest(String name) {
    Result run = Vm.APP.split(name).env("CLEAVE_VM_ACCELERATOR", "emulation").merged().run();
    assertSame(name + " in a guest", run, unsplit(name));
  }

  /** In the large image, one program may keep what the analysis missed for another. */
  @ParameterizedTest(name = "{0}")
  @MethodSource("someGroups")
  @Thorough
  void alsoInASmallImage(List<String> names) {
    App app = App.of(application(names)).built();
    names.forEach(
        name -> assertSame(name + " on 25", app.split(name).merged().run(), unsplit(name)));
    Io.delete(app.folder());
  }

  private static void assertSame(String run, Result actual, Result expected) {
    assertThat(actual.out()).as(run).isEqualTo(expected.out());
    assertThat(actual.status()).as(run).isEqualTo(expected.status());
  }
}
