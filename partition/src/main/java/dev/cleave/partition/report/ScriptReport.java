package dev.cleave.partition.report;

import dev.cleave.partition.disk.Cache;
import dev.cleave.partition.disk.Folders;
import dev.cleave.partition.script.Scripts;
import dev.cleave.partition.script.SplitScript;
import dev.cleave.partition.script.engine.Artifact;
import dev.cleave.partition.script.engine.Engines;
import dev.cleave.partition.script.side.Outline;
import dev.cleave.partition.script.side.Split;
import dev.cleave.script.internal.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The scripts of a build, and the engine that the enclave holds for them.
 *
 * @param otherBytes of the engine's files that are no jar of its makers: Cleave's runtime in the
 *     script's language, the scripts, and Python's library
 */
public record ScriptReport(
    List<Program> programs, boolean optimizing, List<Jar> engine, long otherBytes) {

  /**
   * One script with the modules that it imports.
   *
   * @param entries the functions and classes that the host may call, the statements that it may
   *     have run, and the variables that it may read
   * @param callsOut the same for what the enclave asks of the host
   * @param members the names that the host may use on objects that it was given
   */
  public record Program(
      String name,
      String language,
      List<String> entries,
      List<String> callsOut,
      List<String> members,
      List<String> declassifications,
      List<Source> files) {}

  /** Its text has no comment, and no literal that the host's files lack. */
  public record Source(String path, String text, List<Part> parts) {}

  /** A function, class or statement at the top level. The {@code functions} are those within it. */
  public record Part(
      String name,
      String kind,
      int line,
      int endLine,
      Split.Trust side,
      String reason,
      List<String> functions) {}

  /** One that the image holds byte for byte. */
  public record Jar(String group, String artifact, String version, String sha256, Size size) {}

  public static ScriptReport of(Scripts scripts, Path image, Cache cache) throws IOException {
    List<Artifact> jars = scripts.engines().jars();
    long bytes =
        Folders.walk(image.resolve(Scripts.FOLDER)).stream()
            .filter(Files::isRegularFile)
            .mapToLong(file -> file.toFile().length())
            .sum();
    return new ScriptReport(
        scripts.all().stream().map(ScriptReport::program).toList(),
        scripts.engines().isOptimizing(),
        jars.stream()
            .map(
                jar ->
                    new Jar(
                        jar.coordinates().group(),
                        jar.coordinates().artifact(),
                        jar.coordinates().version(),
                        jar.sha256(),
                        Size.ofJar(Engines.cached(jar), jar.sha256(), cache)))
            .toList(),
        bytes - jars.stream().mapToLong(Artifact::bytes).sum());
  }

  public Size size() {
    return engine.stream().map(Jar::size).reduce(Size.ZERO, Size::plus);
  }

  /** A line for each that a program gives, after its name. */
  public Stream<String> lines(Function<Program, List<String>> of) {
    return programs.stream()
        .flatMap(program -> of.apply(program).stream().map(line -> program.name() + ": " + line));
  }

  private static Program program(SplitScript script) {
    Outline outline = script.outline();
    boolean split = script.split().mode() == Split.Mode.SPLIT;
    List<String> exports =
        script.bundles().containsKey(Engine.Bundle.OFFERED)
            ? outline.exports().stream().map(Outline.Export::name).toList()
            : List.of();
    return new Program(
        script.name(),
        script.language().id,
        split ? offered(script, true) : exports,
        split ? offered(script, false) : List.of(),
        split ? script.split().hostMembers() : List.of(),
        units(outline)
            .flatMap(
                id ->
                    outline.units().get(id).declassifies().stream()
                        .map(at -> outline.place(id, at)))
            .distinct()
            .toList(),
        IntStream.range(0, outline.files().size()).mapToObj(file -> source(script, file)).toList());
  }

  private static List<String> offered(SplitScript script, boolean inside) {
    Outline outline = script.outline();
    Stream<String> units =
        units(outline)
            .filter(
                id -> {
                  Split.Placed placed = script.split().units().get(id);
                  Outline.Unit unit = outline.units().get(id);
                  boolean runs = inside && unit.kind() == Outline.Kind.STATEMENT && !unit.pure();
                  return placed.enclave() == inside && (placed.called() || runs);
                })
            .map(outline::describe);
    Stream<String> variables =
        IntStream.range(0, outline.variables().size())
            .filter(
                id -> {
                  Split.Homed homed = script.split().variables().get(id);
                  return homed.fetched() && inside == (homed.home() == Split.Home.ENCLAVE);
                })
            .mapToObj(id -> "the variable " + outline.variables().get(id).name());
    return Stream.concat(units, variables).toList();
  }

  private static Source source(SplitScript script, int file) {
    Outline outline = script.outline();
    List<Integer> own =
        units(outline).filter(id -> outline.units().get(id).file() == file).toList();
    List<Outline.Unit> known =
        own.stream()
            .filter(id -> script.split().units().get(id).host())
            .map(outline.units()::get)
            .filter(unit -> script.split().mode() == Split.Mode.SPLIT)
            .toList();
    return new Source(
        outline.files().get(file).path(),
        Redaction.of(outline.files().get(file), known),
        own.stream()
            .filter(id -> outline.units().get(id).kind() != Outline.Kind.LINK)
            .map(id -> part(outline.units().get(id), script.split().units().get(id)))
            .toList());
  }

  private static Part part(Outline.Unit unit, Split.Placed placed) {
    return new Part(
        unit.name(),
        unit.kind().name().toLowerCase(Locale.ROOT),
        unit.line(),
        unit.endLine(),
        placed.side(),
        placed.reason(),
        unit.functions().stream()
            .filter(routine -> !routine.role().equals("self") && !routine.name().isEmpty())
            .map(Outline.Routine::name)
            .distinct()
            .toList());
  }

  private static Stream<Integer> units(Outline outline) {
    return IntStream.range(0, outline.units().size()).boxed();
  }
}
