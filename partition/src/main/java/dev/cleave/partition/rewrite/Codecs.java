package dev.cleave.partition.rewrite;

import static java.util.stream.Collectors.joining;

import dev.cleave.boundary.Side;
import dev.cleave.boundary.codec.Schema;
import dev.cleave.partition.crossing.Facet;
import dev.cleave.partition.crossing.Form;
import dev.cleave.partition.crossing.Slot;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import java.util.ArrayList;
import java.util.List;

/** One side's generated codecs, and the schema's lines for all the types that cross. */
record Codecs(List<Schema.TypeLine> lines, List<JavaClass> classes) {
  static Codecs of(Plan plan, Wire wire, Side side) {
    Codecs codecs = new Codecs(new ArrayList<>(), new ArrayList<>());
    wire.types().forEach(name -> codecs.add(plan, side, name));
    return codecs;
  }

  private void add(Plan plan, Side side, String name) {
    boolean live = plan.forms().of(name) instanceof Form.Live;
    Form.Written factory =
        switch (plan.forms().of(name)) {
          case Form.Written written -> written;
          case Form.Reference reference ->
              Form.written("References#of", List.of(reference.owner().name()));
          case Form.Live(Facet facet) ->
              Form.written(
                  "References#of",
                  List.of(facet.owner().name(), facet.type().name().replace('/', '.')));
          case Form.Thrown thrown -> throwable(plan, side, name, thrown);
          case Form form ->
              new Form.Written(
                  generate(plan, side, name, form), "of", List.of(), List.of(), List.of());
        };
    lines.add(
        new Schema.TypeLine(
            plan.inward().classes().contains(name),
            plan.outward().classes().contains(name),
            live
                ? Schema.Match.LIVE
                : plan.forms().jdkTypes().isFamily(name) ? Schema.Match.FAMILY : Schema.Match.EXACT,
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
    return Form.written("Throwables#of", arguments);
  }

  /**
   * A side gets code only for the directions that it needs, so it cannot build what only leaves it.
   */
  private String generate(Plan plan, Side side, String name, Form form) {
    List<Slot> slots = (form instanceof Form.Thrown thrown ? thrown.own() : form).slots();
    CodecWriter writer =
        new CodecWriter(
            plan.forms().program(),
            "Codec" + classes.size(),
            name,
            slots,
            form instanceof Form.Constructed);
    if (plan.toward(side.other()).classes().contains(name)) {
      writer.addSplit();
      if (plan.forms().program().get(name).isRecord()) {
        writer.addContentHash();
      }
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
