package dev.cleave.partition.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.cleave.boundary.Grants;
import dev.cleave.boundary.Side;
import dev.cleave.host.Listing;
import dev.cleave.partition.classify.Shields;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.config.Custody;
import dev.cleave.partition.diagnostic.Diagnostic;
import dev.cleave.partition.disk.Cache;
import dev.cleave.partition.hint.Trace;
import dev.cleave.partition.link.Target;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.plan.RemotePlan;
import dev.cleave.partition.reach.Unresolved;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.Jdk;
import dev.cleave.partition.read.NativeLibrary;
import dev.cleave.partition.read.Origin;
import dev.cleave.partition.shred.Kept;
import dev.cleave.partition.shred.Preserved;
import dev.cleave.partition.shred.Shredded;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a build made. As JSON it is {@code report.json}, which {@code docs/report.md} describes. */
public record Report(
    int format,
    String backend,
    String shred,
    boolean whole,
    boolean debug,
    String measurement,
    @Nullable JdkBuild jdk,
    List<String> trusted,
    List<String> untrusted,
    @Nullable Map<String, List<String>> shields,
    List<Entry> entries,
    List<Entry> callsOut,
    @Nullable Remote remote,
    @Nullable String sealingRoot,
    @Nullable SecretFlows secrets,
    @Nullable ScriptReport scripts,
    Totals input,
    Totals tcb,
    NativeCode nativeCode,
    Map<String, Size> libraries,
    List<String> preserved,
    List<String> modules,
    Map<String, List<String>> grants,
    List<String> insecureWithout,
    List<String> unresolved,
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

  /** What can be done over an attested channel, and with which keys. */
  public record Remote(List<String> entries, List<String> clients, List<String> provisioners) {
    static @Nullable Remote of(RemotePlan plan) {
      return plan.isOpen()
          ? new Remote(
              plan.entries().stream().map(entry -> entry.method().toString()).toList(),
              plan.clients().stream().map(Custody.FINGERPRINT::concat).toList(),
              plan.provisioners().stream().map(Custody.FINGERPRINT::concat).toList())
          : null;
    }

    /** A line for each of them. */
    public Stream<String> lines() {
      return Stream.of(
              entries.stream(),
              clients.stream().map("client "::concat),
              provisioners.stream().map("provisioner "::concat))
          .flatMap(lines -> lines);
    }
  }

  /**
   * The JDK that the image's own runtime was linked from.
   *
   * @param name as a trace calls it
   * @param glibc for a target's JDK, the oldest version that the image's machine code runs on
   */
  public record JdkBuild(
      String name, String vendor, String version, String platform, @Nullable String glibc) {
    static JdkBuild of(Jdk jdk, Path image, NativeCode code) {
      return new JdkBuild(
          Trace.nameOf(jdk),
          jdk.release().vendor(),
          jdk.release().version(),
          jdk.platform().toString(),
          jdk.isNamed()
              ? "2."
                  + code.files().keySet().stream()
                      .mapToInt(file -> NativeLibrary.read(image.resolve(file)).glibcMinor())
                      .max()
                      .orElse(0)
              : null);
    }
  }

  /** The machine code in the image, which is not shredded: the bytes of each file. */
  public record NativeCode(long bytes, Map<String, Long> files) {
    static NativeCode of(Path image, Listing listing) throws IOException {
      Map<String, Long> files = new TreeMap<>();
      for (String path : listing.hashes().keySet()) {
        if (path.endsWith(".so") || path.startsWith("runtime/bin/") || path.startsWith("system/")) {
          files.put(path, Files.size(image.resolve(path)));
        }
      }
      return new NativeCode(files.values().stream().mapToLong(Long::longValue).sum(), files);
    }
  }

  /** All the code that a JVM can run, and where it comes from. */
  public record Totals(
      long classes,
      long methods,
      long bytes,
      Size application,
      Size cleave,
      Size jdk,
      @Nullable Size engine) {
    Totals(Size application, Size cleave, Size jdk) {
      this(application.plus(cleave).plus(jdk), application, cleave, jdk, null);
    }

    private Totals(Size sum, Size application, Size cleave, Size jdk, @Nullable Size engine) {
      this(sum.classes(), sum.methods(), sum.bytes(), application, cleave, jdk, engine);
    }

    /** With a script's engine. */
    Totals with(Size added) {
      return new Totals(
          new Size(classes, methods, bytes).plus(added), application, cleave, jdk, added);
    }

    public static Totals ofInput(Inputs inputs, Cache cache) {
      return new Totals(
          Size.of(inputs.classes().stream().map(Kept::whole)),
          Size.ZERO,
          Size.ofModules(inputs.jdk().modules().keySet(), inputs.jdk(), cache));
    }

    /** An image with no JDK of its own trusts the whole of each module that it uses. */
    public static Totals ofImage(List<Kept> classes, Shredded shredded, Jdk jdk, Cache cache) {
      Function<Class<?>, Size> from =
          origin ->
              Size.of(classes.stream().filter(type -> origin.isInstance(type.original().origin())));
      return new Totals(
          from.apply(Origin.Input.class),
          from.apply(Origin.Cleave.class),
          shredded.jdk().isPresent()
              ? from.apply(Origin.JdkModule.class)
              : Size.ofModules(shredded.modules(), jdk, cache));
    }
  }

  /** An image on disk, and what is in it. */
  public record Image(
      Target target,
      Path folder,
      Listing listing,
      Shredded shredded,
      Inventory inventory,
      Totals tcb) {}

  public static Report of(
      Image image,
      Plan plan,
      List<Shields.Attachment> shields,
      SecretFlows secrets,
      @Nullable ScriptReport scripts,
      Totals input,
      Config config,
      List<Diagnostic> warnings)
      throws IOException {
    Map<String, List<String>> grants = new LinkedHashMap<>();
    Stream.of(Grants.Kind.values())
        .forEach(
            kind -> grants.put(kind.name().toLowerCase(Locale.ROOT), config.grants().of(kind)));
    // A reviewer reads that list as what is written in the clear.
    grants.put(
        "write",
        config.grants().of(Grants.Kind.WRITE).stream()
            .filter(path -> !config.grants().of(Grants.Kind.PROTECTED).contains(path))
            .toList());
    Map<String, Size> libraries = new TreeMap<>();
    image.inventory().libraries().forEach(library -> libraries.put(library.name(), library.size()));
    if (scripts != null) {
      scripts.engine().forEach(jar -> libraries.put(jar.artifact(), jar.size()));
    }
    NativeCode nativeCode = NativeCode.of(image.folder(), image.listing());
    return new Report(
        FORMAT,
        image.target().name(),
        config.shredding().toString(),
        config.whole(),
        config.debugPort().isPresent(),
        image.listing().measurement(),
        image.target().hasOwnJdk()
            ? JdkBuild.of(plan.forms().program().jdk(), image.folder(), nativeCode)
            : null,
        classes(plan, Side.ENCLAVE),
        classes(plan, Side.HOST),
        shields.isEmpty()
            ? null
            : shields.stream()
                .collect(
                    groupingBy(
                        one -> one.shield().toString(),
                        TreeMap::new,
                        mapping(Shields.Attachment::name, toList()))),
        calls(plan, Side.ENCLAVE),
        calls(plan, Side.HOST),
        Remote.of(plan.remote()),
        plan.needsPlatform() ? (config.custody().tpm() ? "tpm" : "file") : null,
        secrets,
        scripts,
        scripts == null ? input : input.with(scripts.size()),
        scripts == null ? image.tcb() : image.tcb().with(scripts.size()),
        nativeCode,
        libraries,
        image.shredded().preserved().stream().map(Preserved::path).toList(),
        List.copyOf(image.shredded().modules()),
        grants,
        List.copyOf(config.insecureWithout()),
        plan.sites(Side.ENCLAVE).stream()
            .filter(new Unresolved()::isAt)
            .map(site -> site.uses().getFirst() + " at " + site.place())
            .distinct()
            .toList(),
        warnings);
  }

  /** A line for each class or method that a shield wraps. */
  public Stream<String> shielded() {
    if (shields == null) {
      return Stream.empty();
    }
    return shields.entrySet().stream()
        .flatMap(one -> one.getValue().stream().map(name -> name + " behind " + one.getKey()));
  }

  public static Report read(Path dist) {
    return Json.read(
        dist.resolve(FILE_NAME),
        Report.class,
        report ->
            report.format == FORMAT
                && Stream.of(
                        report.measurement,
                        report.entries,
                        report.callsOut,
                        report.tcb,
                        report.input,
                        report.grants,
                        report.nativeCode,
                        report.libraries)
                    .allMatch(Objects::nonNull)
                && (report.secrets == null || report.secrets.isWhole()));
  }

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
}
