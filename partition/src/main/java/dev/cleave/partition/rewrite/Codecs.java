package dev.cleave.partition.rewrite;

import static java.util.stream.Collectors.joining;

import dev.cleave.boundary.Side;
import dev.cleave.boundary.codec.Schema;
import dev.cleave.boundary.codec.TypeTable;
import dev.cleave.partition.crossing.Form;
import dev.cleave.partition.crossing.JdkTypes;
import dev.cleave.partition.crossing.Slot;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/** One side's generated codecs, and the schema's lines for all the types that cross. */
record Codecs(List<Schema.TypeLine> lines, List<JavaClass> classes) {
  static Codecs of(Plan plan, Side side) {
    Codecs codecs = new Codecs(new ArrayList<>(), new ArrayList<>());
    SortedSet<String> rest = new TreeSet<>(plan.inward().classes());
    rest.addAll(plan.outward().classes());
    if (rest.size() > TypeTable.MAX_TYPES) {
      throw new BuildFailure(
          "",
          rest.size() + " classes can cross, and the limit is " + TypeTable.MAX_TYPES,
          "Give the entries narrower types than Object.");
    }
    for (JdkTypes.Row row : plan.forms().jdkTypes().rows()) {
      if (rest.remove(row.name())) {
        codecs.add(plan, side, row.name(), row.family());
      }
    }
    rest.forEach(name -> codecs.add(plan, side, name, false));
    return codecs;
  }

  private void add(Plan plan, Side side, String name, boolean family) {
    Form.Written factory =
        switch (plan.forms().of(name)) {
          case Form.Written written -> written;
          case Form.Reference _ -> Form.written("References#trusted", List.of(), List.of());
          case Form.Thrown thrown -> throwable(plan, side, name, thrown);
          case Form form ->
              new Form.Written(generate(plan, side, name, form), "of", List.of(), List.of());
        };
    lines.add(
        new Schema.TypeLine(
            plan.inward().classes().contains(name),
            plan.outward().classes().contains(name),
            family,
            name.replace('/', '.'),
            factory.factoryClass(),
            factory.factoryMethod(),
            factory.arguments()));
  }

  private Form.Written throwable(Plan plan, Side side, String name, Form.Thrown thrown) {
    JavaMethod constructor = thrown.base().factory();
    List<String> arguments =
        List.of(
            plan.forms().program().get(name).header().superName.replace('/', '.'),
            constructor.owner().toString(),
            constructor.descriptor(),
            thrown.base().slots().stream().map(Slot::name).collect(joining(",")),
            thrown.own().slots().isEmpty() ? "" : generate(plan, side, name, thrown));
    return Form.written("Throwables#of", arguments, List.of());
  }

  /**
   * A side gets code only for the directions that it needs, so it cannot build what only leaves it.
   */
  private String generate(Plan plan, Side side, String name, Form form) {
    List<Slot> slots = (form instanceof Form.Thrown thrown ? thrown.own() : form).slots();
    CodecWriter writer =
        new CodecWriter(plan.forms().program(), "Codec" + classes.size(), name, slots);
    if (plan.toward(side.other()).classes().contains(name)) {
      writer.addSplit();
    }
    if (plan.toward(side).classes().contains(name)) {
      if (form instanceof Form.Constructed constructed) {
        writer.addConstruct(constructed.factory());
      } else {
        writer.addFill();
      }
      if (form instanceof Form.Filled) {
        writer.addAllocate();
      }
    }
    classes.add(writer.finish());
    return classes.getLast().toString();
  }
}
