package dev.cleave.partition.feature;

import dev.cleave.partition.closure.Analysis;
import dev.cleave.partition.closure.Feature;
import dev.cleave.partition.closure.Invocation;
import dev.cleave.partition.closure.Point;
import dev.cleave.partition.closure.Value;
import dev.cleave.partition.reach.Operands;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * An enclave's JVM starts with measured options, so a property that they do not set is absent,
 * unless code inside sets it. That folds away the JDK's debugging, its fallbacks and its plug-in
 * points.
 */
final class SystemProperties implements Feature {
  /** The JVM and the JDK's start-up set these. */
  private static final Pattern BUILT_IN =
      Pattern.compile(
          "(os|user|file|path|line|native|std(in|out|err))\\..*|java\\.(class|home|io\\.tmpdir|library|runtime|specification|vendor|version|vm).*"
              + "|sun\\.(arch|boot|cpu|io\\.unicode|java|jnu|management|os).*|jdk\\.(debug|module\\.enable\\.native.*)");

  private final Analysis analysis;
  private final World world;
  private final Set<String> set = new HashSet<>();
  private final Set<String> asked = new HashSet<>();
  private final Set<Point> readers = new LinkedHashSet<>();

  SystemProperties(Analysis analysis, World world) {
    this.analysis = analysis;
    this.world = world;
  }

  @Override
  public void start() {
    analysis.onCall("java/lang/System", "getProperty", (call, result) -> read(call, 0, result));
    analysis.onCall(
        "jdk/internal/misc/VM", "getSavedProperty", (call, result) -> read(call, 0, result));
    analysis.onCall(
        "java/util/Properties",
        "getProperty",
        (call, result) -> isOnSystem(call) ? read(call, 1, result) : result);
    analysis.onCall(
        "jdk/internal/module/ModuleBootstrap",
        "getAndRemoveProperty",
        (call, result) -> read(call, 0, result));
    analysis.onCall(
        "java/lang/Boolean",
        "getBoolean",
        (call, result) ->
            List.of(Value.NULL, analysis.types.text("false")).contains(read(call, 0, result))
                ? Value.of(0)
                : result);
    analysis.afterCall(
        "java/lang/System",
        "setProperty",
        call -> call.operand(0).constants().forEach(this::maySet));
  }

  /** The program may set a property in many ways, but it will name it. */
  @Override
  public void onText(String text, Point at) {
    if (at.method().filter(method -> method.owner().isInput()).isPresent()) {
      maySet(text);
    }
  }

  private void maySet(String key) {
    if (set.add(key) && asked.contains(key)) {
      readers.forEach(analysis.agenda::revisit);
    }
  }

  private static boolean isOnSystem(Invocation call) {
    return call.at()
        .site()
        .map(site -> new Operands().sources(site, Type.getArgumentCount(call.descriptor())))
        .filter(
            sources ->
                !sources.isEmpty()
                    && sources.stream()
                        .allMatch(
                            source ->
                                source instanceof MethodInsnNode made
                                    && made.owner.equals("java/lang/System")
                                    && made.name.equals("getProperties")))
        .isPresent();
  }

  private Value read(Invocation call, int keyAt, Value unknown) {
    Value keys = call.operand(keyAt);
    if (!keys.isKnown() || call.isFromInput()) {
      return unknown;
    }
    readers.add(call.at());
    asked.addAll(keys.constants());
    Value absent = call.operands().size() > keyAt + 1 ? call.operand(keyAt + 1) : Value.NULL;
    Value all = Value.NONE;
    for (String key : keys.constants()) {
      String given = world.properties().get(key);
      Value value =
          set.contains(key) || (given == null && BUILT_IN.matcher(key).matches())
              ? analysis.types.any(Type.getType(String.class))
              : given != null ? analysis.types.text(given) : absent;
      all = analysis.types.join(all, value);
    }
    return all;
  }
}
