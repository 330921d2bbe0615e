package dev.cleave.partition.closure;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import dev.cleave.partition.hint.Need;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Conditional propagation of classes and constants over the whole program. A method runs if a call
 * selects it for a class that flows to the receiver; where too many do, this falls back to rapid
 * type analysis. In the JDK and in Cleave, a branch that the constants rule out is not followed.
 * Calls are not told apart by their callers, nor objects by where they are made.
 */
public final class Analysis {
  private record Cut(JavaMethod caller, String callee) {}

  public final Program program;
  public final Types types;
  public final Agenda agenda = new Agenda();
  public final Classes classes;
  public final Fields fields;
  public final Pools pools;
  final Dispatch dispatch;
  final Dynamic dynamic;

  final List<Feature> features = new ArrayList<>();
  final List<Point> roots = new ArrayList<>();
  final Map<JavaMethod, Routine> routines = new LinkedHashMap<>();

  /** Declarations that calls link to, whether or not they run. */
  final Set<JavaMethod> linked = new HashSet<>();

  private final Map<JavaMethod, List<Feature.CallModel>> models = new HashMap<>();
  private final Map<JavaMethod, Value> assumed = new HashMap<>();
  private final Interpreter interpreter;
  private final Set<JavaMethod> skipped = new HashSet<>();
  private final Set<JavaClass> withAssumptions = new HashSet<>();
  private final Set<Object> done = new HashSet<>();
  private final Map<Cut, List<Point>> cuts = new LinkedHashMap<>();

  /** What native code stores, and what a method returns to reflection. */
  private final Cell escaping;

  public Analysis(Program program, Set<String> modules) {
    this.program = program;
    types = new Types(program, modules);
    pools = new Pools(this);
    classes = new Classes(this);
    fields = new Fields(this);
    dispatch = new Dispatch(this);
    dynamic = new Dynamic(this);
    interpreter = new Interpreter(this);
    escaping = new Cell(types.object, types.escaped);
  }

  /** May be called again after more roots are added. */
  public void solve() {
    do {
      agenda.drain(this, interpreter::resume);
      features.forEach(Feature::onSettled);
    } while (!agenda.isEmpty() || fields.openUnassigned());
  }

  public void add(List<Feature> added) {
    features.addAll(added);
    added.forEach(Feature::start);
  }

  public Point root(String why) {
    roots.add(new Point(null, -1, why));
    return roots.getLast();
  }

  /** A cause that belongs to a method, for what its code does not show. */
  public Point onBehalfOf(JavaMethod method, String what) {
    Routine routine = routine(method);
    routine.implied.add(new Point(routine, -1, what));
    return routine.implied.getLast();
  }

  /** A cause at the same place as another, for something that its instruction does not show. */
  public Point beside(Point at, String what) {
    Point added = new Point(null, -1, what);

    at.link(added);
    return added;
  }

  /** Lets features do something once. */
  public boolean firstTime(Object key) {
    return done.add(key);
  }

  /** Models the methods of a class whose names match. */
  public void onCall(String className, String names, Feature.CallModel model) {
    methods(className, Pattern.compile(names).asMatchPredicate())
        .forEach(method -> models.computeIfAbsent(method, _ -> new ArrayList<>()).add(model));
  }

  /** Models what the methods do, and leaves their results alone. */
  public void afterCall(String className, String names, Consumer<Invocation> effect) {
    onCall(
        className,
        names,
        (call, result) -> {
          effect.accept(call);
          return result;
        });
  }

  List<Feature.CallModel> modelsOf(JavaMethod method) {
    return models.getOrDefault(method, List.of());
  }

  /** The method's code is not looked at. {@link Value#NONE} says that it never returns. */
  public void assume(JavaMethod method, Value result) {
    assumed.put(method, result);
    withAssumptions.add(method.owner());
  }

  /** Until it is admitted, the method's code gives way to returning an int or null. */
  public void replace(JavaMethod method, Value constant) {
    assume(method, constant);
  }

  /** What {@link #replace} put in place of a method's code. */
  public Optional<Value> replacement(JavaMethod method) {
    return Optional.ofNullable(assumed.get(method))
        .filter(result -> !result.isNone() && !skipped.contains(method) && routine(method).reached);
  }

  /** The method's code stays, and is known to need nothing but arrays and strings. */
  public void skip(JavaMethod method) {
    skipped.add(method);
    assume(method, types.any(Type.getReturnType(method.descriptor())));
  }

  /**
   * A method's calls of others of a name, or of an {@code owner#name}, are taken never to happen.
   */
  public void cut(JavaMethod caller, String callee) {
    cuts.put(new Cut(caller, callee), new ArrayList<>());
    withAssumptions.add(caller.owner());
  }

  /** Undoes {@link #cut}. */
  public void join(JavaMethod caller, String callee) {
    Objects.requireNonNullElse(cuts.remove(new Cut(caller, callee)), List.<Point>of())
        .forEach(agenda::revisit);
  }

  boolean canConstruct(JavaClass type) {
    return !withAssumptions.contains(type)
        || type.methods().stream()
            .anyMatch(method -> method.isConstructor() && !assumed.containsKey(method));
  }

  boolean isCut(Point at, MethodInsnNode call) {
    JavaMethod caller = requireNonNull(at.routine).method;
    if (!withAssumptions.contains(caller.owner())) {
      return false;
    }
    List<Point> waiting =
        cuts.getOrDefault(
            new Cut(caller, call.name), cuts.get(new Cut(caller, call.owner + "#" + call.name)));
    return waiting != null && waiting.add(at);
  }

  /** Undoes {@link #assume}. */
  public void admit(JavaMethod method) {
    cuts.keySet().stream()
        .filter(cut -> cut.caller().equals(method))
        .toList()
        .forEach(cut -> join(method, cut.callee()));
    Routine routine = routine(method);
    if (assumed.remove(method) != null && routine.reached) {
      interpreter.begin(routine);
      agenda.later(() -> features.forEach(feature -> feature.onReached(method)));
    }
  }

  /** Whether a method's own code can run. */
  public boolean runs(JavaMethod method) {
    Routine routine = routines.get(method);
    return routine != null
        && routine.reached
        && (!assumed.containsKey(method) || skipped.contains(method));
  }

  public boolean isLinked(JavaMethod method) {
    return linked.contains(method);
  }

  /** The classes that the image needs, sorted by name. */
  public List<JavaClass> needed() {
    return types.all().stream()
        .filter(type -> type.has(Need.NAME))
        .flatMap(type -> Stream.ofNullable(type.declaration))
        .sorted(Comparator.comparing(JavaClass::name))
        .toList();
  }

  /** A class's methods whose names pass, if the class exists. */
  public List<JavaMethod> methods(String className, Predicate<String> names) {
    JavaClass type = types.named(className).declaration;
    return type == null
        ? List.of()
        : type.methods().stream().filter(method -> names.test(method.name())).toList();
  }

  /** Makes an object by its constructor without parameters, if there is one. */
  public void make(String className, Point at) {
    classes.need(types.named(className), Need.INITIALIZED, at);
    methods(className, "<init>"::equals).stream()
        .filter(method -> method.descriptor().equals("()V"))
        .forEach(method -> invoke(method, at));
  }

  Routine routine(JavaMethod method) {
    return routines.computeIfAbsent(method, _ -> new Routine(method, null, types));
  }

  void reach(Routine routine, Point at) {
    if (routine.reached) {
      return;
    }
    routine.reached = true;
    JavaMethod method = routine.method;
    if (routine.generated) {
      interpreter.begin(routine);
      return;
    }

    link(method, at);
    Value result = assumed.get(method);
    if (result != null) {
      routine.result.add(result, this);
    } else if (method.hasBody()) {
      interpreter.begin(routine);
    } else if (method.is(ACC_NATIVE)) {
      routine.result.add(types.any(Type.getReturnType(method.descriptor())), this);
      if ((method.owner().name().endsWith("/Unsafe") && method.name().contains("Reference"))
          || method.signature().startsWith("set(")) {
        routine.parameters[routine.parameters.length - 1].feed(escaping, this);
      }
    }
    if (result == null) {
      agenda.later(() -> features.forEach(feature -> feature.onReached(method)));
    }
  }

  /** The declaration must stay. */
  public void link(JavaMethod method, Point at) {
    if (linked.add(method)) {
      classes.need(types.named(method.owner().name()), Need.MEMBERS, at);
      classes.mention(Type.getMethodType(method.descriptor()), at);
      method
          .header()
          .exceptions
          .forEach(thrown -> classes.need(types.named(thrown), Need.NAME, at));
    }
  }

  /**
   * Calls a method as reflection or the JVM would, with any arguments. A constructor makes its
   * object.
   */
  public void invoke(JavaMethod method, Point at) {
    TypeNode owner = types.named(method.owner().name());
    if (method.isConstructor()) {
      classes.need(owner, method.owner().isConcrete() ? Need.INSTANCES : Need.INITIALIZED, at);
    }
    pools.escape(
        method.isConstructor()
            ? Value.of(owner.exact)
            : types.any(Type.getReturnType(method.descriptor())));
    if (method.descriptor().endsWith(")Ljava/lang/Object;") && firstTime(routine(method))) {
      routine(method).result.feed(escaping, this);
    }
    if (method.isVirtual()) {
      dispatch.call(at, owner, method, true, anyOperands(method));
    } else {
      invokeExactly(method, at);
    }
  }

  /** Like {@link #invoke}, but of this very body, whatever overrides it. */
  public void invokeExactly(JavaMethod method, Point at) {
    dispatch.call(at, types.named(method.owner().name()), method, false, anyOperands(method));
  }

  /** Calls a method virtually if it is virtual, and returns what it gives so far. */
  public Value invoke(JavaMethod method, Point at, List<Value> operands) {
    return dispatch.call(
        at, types.named(method.owner().name()), method, method.isVirtual(), operands);
  }

  private List<Value> anyOperands(JavaMethod method) {
    List<Value> operands = new ArrayList<>();
    if (!method.is(ACC_STATIC)) {
      operands.add(types.anyOf(types.named(method.owner().name())));
    }
    for (Type parameter : Type.getArgumentTypes(method.descriptor())) {
      operands.add(types.any(parameter));
    }
    return operands;
  }

  /** A dynamic proxy of the interface may exist. Its methods may return anything. */
  public void makeProxy(TypeNode type, Point at) {
    dynamic.proxy(type, at);
  }
}
