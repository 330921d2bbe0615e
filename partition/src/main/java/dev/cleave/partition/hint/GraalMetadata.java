package dev.cleave.partition.hint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.cleave.partition.config.NamePattern;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** Reads one file of GraalVM reachability metadata, in its old formats or its new one. */
final class GraalMetadata {
  private static final Pattern FILE =
      Pattern.compile(
          "META-INF/native-image/(.*/)?((reflect|jni|proxy|resource|serialization)-config|reachability-metadata)\\.json");

  private final Program program;
  private final Inputs.Resource file;
  private final Hints hints;
  private final String why;

  GraalMetadata(Program program, Inputs.Resource file, Hints hints) {
    this.program = program;
    this.file = file;
    this.hints = hints;
    why = "the GraalVM metadata of " + file.container().fileName() + " lists it";
  }

  static boolean isAt(String name) {
    return FILE.matcher(name).matches();
  }

  void read(Diagnostics diagnostics) {
    try {
      JsonElement root = JsonParser.parseString(new String(file.read(), UTF_8));
      boolean serialized = file.entry().endsWith("serialization-config.json");
      items(root).forEach(entry -> type(entry, serialized));
      if (root instanceof JsonObject all) {
        Stream.of("reflection", "jni")
            .flatMap(key -> items(all.get(key)))
            .forEach(entry -> type(entry, false));
        Stream.of("serialization", "types")
            .flatMap(key -> items(all.get(key)))
            .forEach(entry -> type(entry, true));
        Stream.of(
                all.get("resources") instanceof JsonObject old
                    ? old.get("includes")
                    : all.get("resources"),
                all.get("bundles"))
            .flatMap(GraalMetadata::items)
            .forEach(entry -> resource(entry.getAsJsonObject()));
      }
    } catch (JsonParseException
        | IllegalStateException
        | IllegalArgumentException
        | UnsupportedOperationException e) {
      diagnostics.warn(
          file.container().place(file.entry()),
          "this is not valid GraalVM metadata, so the rest of it is passed over",
          "Correct it, or list its classes under keep in cleave.toml.");
    }
  }

  private static Stream<JsonElement> items(@Nullable JsonElement list) {
    return list instanceof JsonArray array ? array.asList().stream() : Stream.empty();
  }

  private static Optional<String> text(JsonObject entry, String... keys) {
    return Stream.of(keys)
        .map(entry::get)
        .filter(value -> value != null && value.isJsonPrimitive())
        .map(JsonElement::getAsString)
        .findFirst();
  }

  private static boolean isSet(JsonObject entry, String... keys) {
    return Stream.of(keys).anyMatch(key -> text(entry, key).equals(Optional.of("true")));
  }

  /** An entry with no condition holds once its jar is in use inside. */
  private Hint.When when(JsonObject entry) {
    return (entry.get("condition") instanceof JsonObject condition
            ? text(condition, "typeReached", "typeReachable")
            : Optional.<String>empty())
        .filter(name -> !name.equals("java.lang.Object"))
        .<Hint.When>map(name -> new Hint.ClassUsed(name.replace('.', '/')))
        .orElse(new Hint.JarUsed(file.container()));
  }

  private void type(JsonElement item, boolean serialized) {
    JsonObject entry = item instanceof JsonArray ? new JsonObject() : item.getAsJsonObject();
    JsonElement interfaces =
        item instanceof JsonArray
            ? item
            : entry.get("type") instanceof JsonObject type
                ? type.get("proxy")
                : entry.get("interfaces");
    items(interfaces)
        .forEach(
            name ->
                hints
                    .proxies()
                    .add(
                        new Hint(
                            when(entry),
                            name.getAsString().replace('.', '/'),
                            Need.INSTANCES,
                            _ -> false,
                            why)));
    JavaClass type =
        text(entry, "type", "name").map(name -> program.find(name.replace('.', '/'))).orElse(null);
    if (type == null) {
      return;
    }
    List<JsonObject> listed =
        items(entry.get("methods")).map(JsonElement::getAsJsonObject).toList();
    Predicate<JavaMethod> called =
        method -> {
          String kind = method.isConstructor() ? "Constructors" : "Methods";
          return isSet(entry, "allDeclared" + kind)
              || (method.is(ACC_PUBLIC) && isSet(entry, "allPublic" + kind))
              || listed.stream().anyMatch(one -> names(one, method));
        };
    Set<JavaMethod> methods = type.methods().stream().filter(called).collect(Collectors.toSet());
    boolean made = serialized || isSet(entry, "unsafeAllocated", "serializable");
    // Many a library lists what it only looks for, so the JDK's classes are not initialized on that
    // account.
    hints
        .shipped()
        .add(
            new Hint(
                when(entry),
                type.name(),
                made ? Hint.toUse(type) : type.isJdk() ? Need.MEMBERS : Need.INITIALIZED,
                methods::contains,
                why));
  }

  private static boolean names(JsonObject listed, JavaMethod method) {
    return text(listed, "name").equals(Optional.of(method.name()))
        && (!listed.has("parameterTypes")
            || items(listed.get("parameterTypes"))
                .map(JsonElement::getAsString)
                .toList()
                .equals(
                    Arrays.stream(Type.getArgumentTypes(method.descriptor()))
                        .map(Type::getClassName)
                        .toList()));
  }

  private void resource(JsonObject entry) {
    text(entry, "pattern")
        .map(regex -> Pattern.compile(regex).asMatchPredicate())
        .or(
            () ->
                text(entry, "glob")
                    .map(
                        glob ->
                            NamePattern.ofResources(glob.replace("**/*", "**").replace("**/", "**"))
                                ::matches))
        .or(
            () ->
                text(entry, "bundle", "name")
                    .map(
                        base ->
                            Pattern.compile(
                                    Pattern.quote(base.replace('.', '/')) + "(_\\w+)?\\.properties")
                                .asMatchPredicate()))
        .ifPresent(names -> hints.resources().add(new Hints.Files(when(entry), names)));
  }
}
