package dev.cleave.partition.rewrite;

import dev.cleave.boundary.Side;
import dev.cleave.boundary.codec.Schema;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.diagnostic.Diagnostic;
import dev.cleave.partition.plan.EntryPoint;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.plan.ProxyShape;
import dev.cleave.partition.plan.Singletons;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Program;
import dev.cleave.partition.read.Use;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.objectweb.asm.ClassWriter;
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

  public static Glue of(Plan plan, Config config) {
    Wire wire = new Wire(plan);
    Program program = plan.forms().program();
    Map<String, Schema.EntryLine> lines = new LinkedHashMap<>();
    plan.calls()
        .forEach(
            call ->
                lines.put(
                    call.proxy() + call.signature(),
                    new Schema.EntryLine(
                        call.owner(), dispatcherName(call, plan), Diagnostic.plain(call.name()))));

    List<JavaClass> host = generate(plan, wire, Side.HOST);
    plan.proxiesOn(Side.ENCLAVE).stream()
        .map(ProxyShape::original)
        .filter(Singletons::hasGetters)
        .forEach(host::add);

    Set<String> superclasses = superclasses(plan, Side.HOST);
    program.classes().stream()
        .filter(type -> plan.isOnlyInside(type) && !superclasses.contains(type.name()))
        .map(Glue::hollow)
        .forEach(host::add);

    Map<String, JavaClass> enclave = new LinkedHashMap<>();
    Redirects.apply(plan).forEach(type -> enclave.put(type.name(), type));
    for (String name : superclasses(plan, Side.ENCLAVE)) {
      JavaClass superclass = enclave.getOrDefault(name, program.get(name));
      enclave.put(
          name,
          new JavaClass(superclass.origin(), EmptyConstructor.addTo(superclass.bytes(), program)));
    }
    generate(plan, wire, Side.ENCLAVE).forEach(type -> enclave.put(type.name(), type));

    boolean threads =
        plan.sites(Side.ENCLAVE).stream()
            .flatMap(site -> site.uses().stream())
            .map(Use::toString)
            .anyMatch(STARTS_THREADS.asMatchPredicate());
    Schema schema =
        new Schema(
            config.limits(),
            threads,
            Codecs.of(plan, wire, Side.HOST).lines(),
            wire.profileLines(),
            List.copyOf(lines.values()));
    return new Glue(schema, host, superclasses, List.copyOf(enclave.values()));
  }

  private static List<JavaClass> generate(Plan plan, Wire wire, Side side) {
    List<JavaClass> classes = new ArrayList<>(Codecs.of(plan, wire, side).classes());
    classes.add(Link.write(side));
    plan.proxiesOn(side).forEach(shape -> classes.add(new ProxyWriter(plan, shape, wire).write()));
    plan.toward(side).facets().forEach(facet -> classes.add(FacetWriter.write(plan, facet, wire)));
    plan.servedBy(side).stream()
        .collect(
            Collectors.groupingBy(
                call -> dispatcherName(call, plan), LinkedHashMap::new, Collectors.toList()))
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
    ClassWriter writer = new ClassWriter(0);
    node.accept(writer);
    return new JavaClass(type.origin(), writer.toByteArray());
  }

  /** The calls of one proxy share a dispatcher, which is named for the first. */
  private static String dispatcherName(EntryPoint call, Plan plan) {
    int first = plan.calls().stream().map(EntryPoint::proxy).toList().indexOf(call.proxy());
    return Generated.PACKAGE.replace('/', '.') + "Entries" + first;
  }

  private static Set<String> superclasses(Plan plan, Side side) {
    return plan.proxiesOn(side).stream()
        .flatMap(shape -> plan.forms().program().lineage(shape.original()).stream())
        .filter(type -> type.isInput() && plan.classification().isNeutral(type))
        .map(JavaClass::name)
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
