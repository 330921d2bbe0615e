package dev.cleave.partition.write;

import com.google.gson.GsonBuilder;
import dev.cleave.boundary.Side;
import dev.cleave.host.Listing;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.diagnostic.Diagnostic;
import dev.cleave.partition.link.Cache;
import dev.cleave.partition.link.Target;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.shred.Pruner;
import dev.cleave.partition.shred.Shredded;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a build made. As JSON it is {@code report.json}, which {@code docs/configuration.md}
 * describes.
 */
public record Report(
    int format,
    String backend,
    String measurement,
    List<String> trusted,
    List<String> untrusted,
    List<Entry> entries,
    List<Entry> callsOut,
    Totals input,
    Totals tcb,
    List<String> modules,
    List<String> insecureWithout,
    List<Diagnostic> warnings) {

  public static final String FILE_NAME = "report.json";
  private static final int FORMAT = 1;

  /**
   * A member that one side may call on the other.
   *
   * @param profile for each place in what comes into the enclave, the classes that it accepts there
   */
  public record Entry(
      String name,
      String descriptor,
      boolean declared,
      String reason,
      Map<String, List<String>> profile) {}

  private static List<Entry> calls(Plan plan, Side owner) {
    return plan.servedBy(owner).stream()
        .map(
            call ->
                new Entry(
                    call.name(),
                    call.signature().substring(call.signature().indexOf('(')),
                    call.declared(),
                    call.reason().describe(),
                    Profiles.of(plan, call)))
        .toList();
  }

  private static List<String> classes(Plan plan, Side home) {
    return plan.classification().livingOn(home).stream()
        .map(name -> name.replace('/', '.'))
        .toList();
  }

  /** All the code that a JVM can run, and where it comes from. */
  public record Totals(
      long classes, long methods, long bytes, Size application, Size cleave, Size jdk) {
    Totals(Size application, Size cleave, Size jdk) {
      this(application.plus(cleave).plus(jdk), application, cleave, jdk);
    }

    private Totals(Size sum, Size application, Size cleave, Size jdk) {
      this(sum.classes(), sum.methods(), sum.bytes(), application, cleave, jdk);
    }
  }

  public static Totals inputOf(Inputs inputs, Cache cache) {
    return new Totals(
        sum(inputs.classes().stream(), JavaMethod::hasBody),
        Size.ZERO,
        Size.ofModules(inputs.jdk().modules().keySet(), inputs.jdk(), cache));
  }

  public static Totals tcbOf(Shredded shredded, SortedSet<String> modules, Cache cache) {
    Predicate<JavaMethod> real = method -> Pruner.hasRealBody(method, shredded.reach());
    return new Totals(
        sum(shredded.classes().stream().filter(JavaClass::isInput), real),
        sum(shredded.classes().stream().filter(type -> !type.isInput()), real),
        Size.ofModules(modules, shredded.reach().program().jdk(), cache));
  }

  private static Size sum(Stream<JavaClass> classes, Predicate<JavaMethod> real) {
    return classes.map(type -> Size.of(type, real)).reduce(Size.ZERO, Size::plus);
  }

  public Report(
      Target target,
      Listing listing,
      Plan plan,
      Totals input,
      Totals tcb,
      SortedSet<String> modules,
      Config config,
      List<Diagnostic> warnings) {
    this(
        FORMAT,
        target.name(),
        listing.measurement(),
        classes(plan, Side.ENCLAVE),
        classes(plan, Side.HOST),
        calls(plan, Side.ENCLAVE),
        calls(plan, Side.HOST),
        input,
        tcb,
        List.copyOf(modules),
        List.copyOf(config.insecureWithout()),
        warnings);
  }

  public void write(Path dist) throws IOException {
    Files.writeString(
        dist.resolve(FILE_NAME),
        new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create().toJson(this) + "\n");
  }
}
