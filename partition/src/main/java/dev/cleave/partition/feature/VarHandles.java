package dev.cleave.partition.feature;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.cleave.partition.closure.Analysis;
import dev.cleave.partition.closure.Feature;
import dev.cleave.partition.closure.Invocation;
import dev.cleave.partition.closure.Point;
import dev.cleave.partition.closure.TypeNode;
import dev.cleave.partition.closure.Value;
import dev.cleave.partition.hint.Need;
import dev.cleave.partition.read.JavaClass;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/**
 * The JDK has a class of var handle for each kind of variable and each type, with a static method
 * for each access mode, which linking finds by name. Only those that the program asks for stay.
 */
final class VarHandles implements Feature {
  private static final String VAR_HANDLE = "java/lang/invoke/VarHandle";
  private static final String HANDLES = "java/lang/invoke/MethodHandles";
  private static final String ANY = "*";
  private static final Pattern CLASS =
      Pattern.compile(
          VAR_HANDLE
              + "(?<view>ByteArrayAs|SegmentAs)?(?<type>[A-Z][a-z]+)s(\\$(?<kind>FieldInstance|FieldStatic|ArrayHandle|Array|ByteBufferHandle).*)?");
  private static final Map<String, String> KIND_BY_FACTORY =
      Map.of(
          "findVarHandle",
          "FieldInstance",
          "findStaticVarHandle",
          "FieldStatic",
          "arrayElementVarHandle",
          "Array",
          "byteArrayViewVarHandle",
          "ArrayHandle",
          "byteBufferViewVarHandle",
          "ByteBufferHandle");
  private static final String SEGMENT = "Segment";

  private record Access(String kind, String mode) {}

  private final Analysis analysis;
  private final Map<Access, Point> accesses = new LinkedHashMap<>();

  /** Each class with its kind. */
  private final Map<String, String> classes = new LinkedHashMap<>();

  /** Each is a kind and a type. */
  private final Set<String> wanted = new HashSet<>();

  private final Set<Point> waiting = new LinkedHashSet<>();

  VarHandles(Analysis analysis) {
    this.analysis = analysis;
  }

  @Override
  public void start() {
    List<String> modes =
        Stream.of(VarHandle.AccessMode.values()).map(VarHandle.AccessMode::methodName).toList();
    analysis.afterCall(
        VAR_HANDLE,
        String.join("|", modes),
        call -> {
          kindsOf(call).forEach(kind -> use(new Access(kind, call.callee().name()), call.at()));
          keepGuard(call);
        });
    Consumer<Invocation> anyMode =
        call ->
            modes.stream()
                .filter(_ -> call.isFromInput())
                .forEach(mode -> use(new Access(ANY, mode), call.at()));
    analysis.afterCall(VAR_HANDLE, "toMethodHandle", anyMode);
    analysis.afterCall(HANDLES, "varHandle(Exact)?Invoker", anyMode);
    for (String owner : List.of(HANDLES, HANDLES + "$Lookup", "jdk/internal/invoke/MhUtil")) {
      analysis.afterCall(owner, String.join("|", KIND_BY_FACTORY.keySet()), this::onFactory);
    }
    analysis.afterCall(
        HANDLES + "$Lookup",
        "unreflectVarHandle",
        _ -> Stream.of("FieldInstance", "FieldStatic").forEach(kind -> want(kind + ANY)));
  }

  private void onFactory(Invocation call) {
    if (call.caller().owner().name().endsWith("/MhUtil")) {
      return;
    }
    String kind = requireNonNull(KIND_BY_FACTORY.get(call.callee().name()));
    Value type = kind.startsWith("Field") ? call.operands().getLast() : call.operand(0);
    for (String name : type.isKnown() ? type.constants() : List.of(ANY)) {
      String element =
          name.startsWith("[") && !kind.startsWith("Field")
              ? Type.getType(name.substring(1)).getClassName()
              : name;
      want(
          kind
              + (element.matches("\\*|boolean|byte|char|short|int|long|float|double")
                  ? element
                  : "reference"));
    }
  }

  private void want(String kindAndType) {
    if (wanted.add(kindAndType)) {
      waiting.forEach(analysis.agenda::revisit);
    }
  }

  @Override
  public boolean mayMake(TypeNode type, Point at) {
    Matcher name = type.name.startsWith(VAR_HANDLE) ? CLASS.matcher(type.name) : null;
    if (name == null
        || !name.matches()
        || name.group("kind") == null
        || wanted.contains(name.group("kind") + ANY)
        || wanted.contains(name.group("kind") + name.group("type").toLowerCase(Locale.ROOT))) {
      return true;
    }
    waiting.add(at);
    return false;
  }

  /** The first coordinate tells the kind. */
  private static List<String> kindsOf(Invocation call) {
    Type[] coordinates = Type.getArgumentTypes(call.descriptor());
    String first = coordinates.length == 0 ? "" : coordinates[0].getDescriptor();
    if (call.isFromInput()
        || (first.equals("Ljava/lang/Object;") && call.caller().owner().isJdk())) {
      return List.of(ANY);
    }
    return first.matches(".*MemorySegment.*")
        ? List.of(SEGMENT)
        : first.matches(".*ByteBuffer;")
            ? List.of("ByteBufferHandle")
            : first.startsWith("[")
                ? List.of("Array", "ArrayHandle", "FieldStatic")
                : List.of("FieldInstance", "FieldStatic");
  }

  private void use(Access access, Point at) {
    if (!accesses.containsKey(access)) {
      accesses.put(access, analysis.beside(at, "through a var handle"));
      List.copyOf(classes.keySet()).forEach(type -> keep(type, access));
    }
  }

  /**
   * Linking looks for a ready-made guard of the call's shape, and generates one if there is none.
   */
  private void keepGuard(Invocation call) {
    if (call.at().link(VAR_HANDLE)) {
      String shape =
          Arrays.stream(Type.getArgumentTypes(call.descriptor()))
              .map(VarHandles::letter)
              .collect(joining("", "guard_", "_" + letter(Type.getReturnType(call.descriptor()))));
      analysis
          .methods("java/lang/invoke/VarHandleGuards", shape::equals)
          .forEach(
              guard -> analysis.invoke(guard, analysis.beside(call.at(), "through a var handle")));
    }
  }

  private static String letter(Type type) {
    return type.getSort() >= Type.ARRAY ? "L" : type.getDescriptor();
  }

  @Override
  public void onNeed(TypeNode type, JavaClass declaration, Need level, Point at) {
    Matcher name =
        level == Need.INITIALIZED && type.name.startsWith(VAR_HANDLE)
            ? CLASS.matcher(type.name)
            : null;
    if (name != null && name.matches()) {
      classes.put(type.name, Objects.requireNonNullElse(name.group("kind"), SEGMENT));
      List.copyOf(accesses.keySet()).forEach(access -> keep(type.name, access));
    }
  }

  private void keep(String className, Access access) {
    if (access.kind().equals(ANY) || access.kind().equals(classes.get(className))) {
      analysis
          .methods(className, access.mode()::equals)
          .forEach(method -> analysis.invoke(method, requireNonNull(accesses.get(access))));
    }
  }
}
