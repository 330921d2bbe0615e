package dev.cleave.partition.rewrite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cleave.boundary.Side;
import dev.cleave.boundary.codec.Schema;
import dev.cleave.boundary.remote.Gate;
import dev.cleave.host.Listing;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.diagnostic.Diagnostic;
import dev.cleave.partition.leak.Slice;
import dev.cleave.partition.plan.Boundary;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.plan.ProxyShape;
import dev.cleave.partition.plan.Singletons;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Program;
import dev.cleave.partition.read.Use;
import dev.cleave.partition.track.Tracking;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.objectweb.asm.tree.ClassNode;

/**
 * What joins the two sides.
 *
 * @param host the classes that are added to the host's program, or replace some of it
 * @param superclasses the neutral classes whose copies on the host need an {@link EmptyConstructor}
 * @param enclave the same as {@code host}, for the enclave
 */
public record Glue(
    Schema schema, List<JavaClass> host, Set<String> superclasses, List<JavaClass> enclave) {
  private static final Pattern STARTS_THREADS =
      Pattern.compile(
          "java.util.concurrent.(Executors|\\w*ThreadPoolExecutor)#.*|java.util.Timer#<init>|java.lang.Thread.*#(<init>|start)");

  /** {@code imagePath} tells the host's {@code Connection} where the image is. */
  public static Glue of(Plan plan, Config config, Optional<Slice> tracked, String imagePath) {
    Wire wire = new Wire(plan, new Guards(plan, tracked));
    Program program = plan.forms().program();
    Map<String, String> dispatchers = dispatcherNames(plan);
    Codecs hostCodecs = Codecs.of(plan, wire, Side.HOST);
    List<JavaClass> host = new ArrayList<>(hostCodecs.classes());
    host.add(Link.write(Side.HOST, imagePath));
    host.addAll(generate(plan, wire, Side.HOST, dispatchers));
    Set<String> announcers = Announcements.announcers(plan, Side.HOST);
    for (ProxyShape proxy : plan.proxiesOn(Side.ENCLAVE)) {
      if (announcers.contains(proxy.original().name())) {
        host.add(Announcements.addTo(proxy.original()));
      } else if (Singletons.hasGetters(proxy.original())) {
        host.add(proxy.original());
      }
    }

    Set<String> superclasses = superclasses(plan, Side.HOST);
    program.classes().stream()
        .filter(type -> plan.isOnlyInside(type) && !superclasses.contains(type.name()))
        .map(Glue::hollow)
        .forEach(host::add);

    Map<String, JavaClass> enclave = new LinkedHashMap<>();
    tracked.ifPresent(slice -> enclave.putAll(Tracking.instrument(slice, plan)));
    Redirects.apply(plan, enclave).forEach(type -> enclave.put(type.name(), type));
    for (String name : Announcements.announcers(plan, Side.ENCLAVE)) {
      enclave.put(name, Announcements.addTo(enclave.getOrDefault(name, program.get(name))));
    }
    for (String name : superclasses(plan, Side.ENCLAVE)) {
      JavaClass superclass = enclave.getOrDefault(name, program.get(name));
      enclave.put(
          name,
          new JavaClass(superclass.origin(), EmptyConstructor.addTo(superclass.bytes(), program)));
    }
    Codecs.of(plan, wire, Side.ENCLAVE).classes().forEach(type -> enclave.put(type.name(), type));
    enclave.put(Link.TYPE.getInternalName(), Link.write(Side.ENCLAVE, ""));
    generate(plan, wire, Side.ENCLAVE, dispatchers).forEach(type -> enclave.put(type.name(), type));
    List<Schema.EntryLine> lines =
        plan.calls().stream()
            .map(
                call ->
                    new Schema.EntryLine(
                        call.owner(),
                        requireNonNull(dispatchers.get(call.proxy())),
                        Diagnostic.plain(call.name())))
            .collect(Collectors.toCollection(ArrayList::new));
    if (plan.remote().isOpen()) {
      JavaClass gate = GateWriter.write(program, plan.remote());
      enclave.put(gate.name(), gate);
      lines.add(new Schema.EntryLine(Side.ENCLAVE, gate.toString(), Gate.ENTRY));
    }

    boolean threads =
        plan.sites(Side.ENCLAVE).stream()
            .flatMap(site -> site.uses().stream())
            .map(Use::toString)
            .anyMatch(STARTS_THREADS.asMatchPredicate());
    List<Schema.ProfileLine> profiles = wire.profileLines();
    // The limits are left out, as each side holds to its own.
    String boundary =
        Listing.sha256(
            (Boundary.of(plan).format() + List.of(hostCodecs.lines(), profiles, lines))
                .getBytes(UTF_8));
    Schema schema =
        new Schema(config.limits(), threads, boundary, hostCodecs.lines(), profiles, lines);
    return new Glue(schema, host, superclasses, List.copyOf(enclave.values()));
  }

  private static List<JavaClass> generate(
      Plan plan, Wire wire, Side side, Map<String, String> dispatchers) {
    List<JavaClass> classes = new ArrayList<>();

    plan.proxiesOn(side).forEach(shape -> classes.add(new ProxyWriter(plan, shape, wire).write()));
    plan.toward(side).facets().forEach(facet -> classes.add(FacetWriter.write(plan, facet, wire)));
    plan.servedBy(side).stream()
        .collect(
            Collectors.groupingBy(
                call -> requireNonNull(dispatchers.get(call.proxy())),
                LinkedHashMap::new,
                Collectors.toList()))
        .forEach(
            (name, group) ->
                classes.add(
                    DispatcherWriter.write(
                        plan.forms().program(),
                        name.substring(name.lastIndexOf('.') + 1),
                        group,
                        wire)));
    return classes;
  }

  /** Just enough of a class for the signatures of its outer class's proxy to load. */
  private static JavaClass hollow(JavaClass type) {
    ClassNode node = type.copy();
    node.methods.clear();
    node.fields.clear();
    node.recordComponents = null;
    node.attrs = null;
    return type.rewritten(node);
  }

  /** The calls of one proxy share a dispatcher, which is named for the first. */
  private static Map<String, String> dispatcherNames(Plan plan) {
    Map<String, String> names = new HashMap<>();
    for (int i = 0; i < plan.calls().size(); i++) {
      names.putIfAbsent(
          plan.calls().get(i).proxy(), Generated.PACKAGE.replace('/', '.') + "Entries" + i);
    }
    return names;
  }

  private static Set<String> superclasses(Plan plan, Side side) {
    return plan.proxiesOn(side).stream()
        .flatMap(shape -> plan.forms().program().lineage(shape.original()).stream())
        .filter(type -> type.isInput() && plan.classification().isNeutral(type))
        .map(JavaClass::name)
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
