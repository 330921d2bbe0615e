package dev.cleave.partition.leak;

import dev.cleave.boundary.Side;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.config.FlowMode;
import dev.cleave.partition.leak.rule.Rules;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import java.util.Optional;
import java.util.regex.Pattern;

/** The parts of one run of the analysis, through which they find each other. */
final class Analysis {
  private static final Pattern CLEAVES =
      Pattern.compile("dev/cleave/(shield|hadoop|spark|keys|internal)/.*");

  final Config config;
  final Plan plan;
  final Program program;
  final Marks marks;
  final Rules rules;
  final boolean followsBranches;
  final Graph graph;

  /** What static initializers throw, which any entry may be the first to see. */
  final Cell startupFailures = new Cell();

  final Slicer slicer;
  final Types types;
  final Heap heap;
  final Sources sources;
  final Releases releases;
  final Exits exits;
  final Views views;
  final Contexts contexts;
  final Calls calls;
  final Callbacks callbacks;
  final Dynamics dynamics;
  final Library library;
  final Ciphers ciphers;
  final Reflection reflection;
  final Wall wall;

  Analysis(Config config, Plan plan, Program program, Marks marks, Rules rules) {
    this.config = config;
    this.plan = plan;
    this.program = program;
    this.marks = marks;
    this.rules = rules;
    followsBranches = config.flows().equals(Optional.of(FlowMode.IMPLICIT));
    graph = new Graph(followsBranches);
    slicer = new Slicer(this);
    types = new Types(this);
    heap = new Heap(this);
    sources = new Sources(this);
    releases = new Releases(this);
    exits = new Exits(this);
    views = new Views(this);
    contexts = new Contexts(this);
    calls = new Calls(this);
    callbacks = new Callbacks(this);
    dynamics = new Dynamics(this);
    library = new Library(this);
    ciphers = new Ciphers(this);
    reflection = new Reflection(this);
    wall = new Wall(this);
  }

  boolean isApplication(JavaClass type) {
    return plan.classification().isApplication(type) && !isCleaves(type);
  }

  /** Such as a shield. */
  static boolean isCleaves(JavaClass type) {
    return CLEAVES.matcher(type.name()).matches();
  }

  /** Whether the real class is on the host. */
  boolean isProxy(JavaClass type) {
    return plan.classification().isProxyOn(Side.ENCLAVE, type.name());
  }

  /** The method as the user wrote it, where the enclave has only a proxy's. */
  JavaMethod original(JavaMethod method) {
    JavaMethod real =
        isProxy(method.owner())
            ? plan.forms().program().resolve(method.owner().name(), method.signature())
            : null;
    return real == null ? method : real;
  }
}
