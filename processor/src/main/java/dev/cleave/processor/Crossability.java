package dev.cleave.processor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cleave.Trusted;
import dev.cleave.Untrusted;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/**
 * Knows the JDK's classes of which no object can cross, by the build's own table. It passes
 * interfaces and the program's own classes, which only the whole program decides.
 */
final class Crossability {
  /** They have proxies, and are not in the table. */
  private static final Pattern LIVE =
      Pattern.compile(
          "java\\.io\\.(InputStream|OutputStream|Reader|Writer)|java\\.lang\\.(Void|Enum|Record)");

  private final Elements elements;
  private final Types types;

  /** Each class in the table, and whether its subtypes cross too. */
  private final Map<String, Boolean> data = new HashMap<>();

  Crossability(ProcessingEnvironment environment) {
    elements = environment.getElementUtils();
    types = environment.getTypeUtils();
    try (InputStream table =
        requireNonNull(Crossability.class.getResourceAsStream("jdk-types.txt"))) {
      new String(table.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> line.startsWith("java"))
          .map(line -> line.split(" +", -1))
          .forEach(row -> data.put(row[0].replace('$', '.'), row[1].contains("subtypes")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  boolean isThrowable(TypeElement type) {
    return isSubtype(type, elements.getTypeElement(Throwable.class.getName()));
  }

  /** The type itself, its elements', one of its arguments or one of a record's components. */
  Optional<TypeElement> hopelessPartOf(TypeMirror type) {
    return hopelessPartOf(type, new HashSet<>());
  }

  private Optional<TypeElement> hopelessPartOf(TypeMirror type, Set<TypeElement> records) {
    if (type instanceof ArrayType array) {
      return hopelessPartOf(array.getComponentType(), records);
    }
    if (!(type instanceof DeclaredType declared)
        || !(declared.asElement() instanceof TypeElement element)) {
      return Optional.empty();
    }
    if (isHopeless(element)) {
      return Optional.of(element);
    }
    boolean copied =
        element.getAnnotation(Trusted.class) == null
            && element.getAnnotation(Untrusted.class) == null;
    if (element.getKind() == ElementKind.RECORD && copied && records.add(element)) {
      return element.getRecordComponents().stream()
          .flatMap(component -> hopelessPartOf(component.asType(), records).stream())
          .findFirst();
    }
    boolean holdsThem =
        element
            .getQualifiedName()
            .toString()
            .matches("java\\.util\\.\\w*(List|Set|Map|Collection|Optional)");
    return holdsThem
        ? declared.getTypeArguments().stream()
            .flatMap(argument -> hopelessPartOf(argument, records).stream())
            .findFirst()
        : Optional.empty();
  }

  private boolean isHopeless(TypeElement type) {
    String name = type.getQualifiedName().toString();
    // The program may have a subclass of an abstract class that can cross.
    if (!name.startsWith("java.")
        || type.getKind() != ElementKind.CLASS
        || LIVE.matcher(name).matches()
        || isThrowable(type)
        || type.getModifiers().contains(javax.lang.model.element.Modifier.ABSTRACT)) {
      return false;
    }
    return data.entrySet().stream()
        .noneMatch(
            row -> {
              TypeElement listed = elements.getTypeElement(row.getKey());
              return isSubtype(listed, type) || (row.getValue() && isSubtype(type, listed));
            });
  }

  private boolean isSubtype(@Nullable TypeElement type, @Nullable TypeElement above) {
    return type != null
        && above != null
        && types.isSubtype(types.erasure(type.asType()), types.erasure(above.asType()));
  }
}
