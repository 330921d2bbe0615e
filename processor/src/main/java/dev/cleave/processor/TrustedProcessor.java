package dev.cleave.processor;

import dev.cleave.Neutral;
import dev.cleave.Remote;
import dev.cleave.Trusted;
import dev.cleave.Untrusted;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.tools.Diagnostic;

/**
 * Checks each class that is marked trusted or untrusted. {@code @SuppressWarnings("cleave")} passes
 * over a member.
 */
@SupportedAnnotationTypes("dev.cleave.*")
public final class TrustedProcessor extends AbstractProcessor {
  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    if (annotations.isEmpty()) {
      return false;
    }
    Crossability crossability = new Crossability(processingEnv);
    for (TypeElement type :
        ElementFilter.typesIn(
            round.getElementsAnnotatedWithAny(Set.of(Trusted.class, Untrusted.class)))) {
      String word = type.getAnnotation(Trusted.class) != null ? "trusted" : "untrusted";
      if (Stream.of(Trusted.class, Untrusted.class, Neutral.class)
              .filter(mark -> type.getAnnotation(mark) != null)
              .count()
          > 1) {
        error(type, "this class has two of Cleave's marks. Remove one.");
      } else if (type.getKind().isInterface()) {
        error(
            type,
            "an interface cannot be "
                + word
                + ": it has no state to keep. Mark the classes that implement it.");
      } else if (crossability.isThrowable(type)) {
        error(
            type,
            "an exception cannot be "
                + word
                + ": it crosses as a copy. Remove the mark, and keep secrets out of it.");
      } else if (word.equals("trusted")) {
        type.getEnclosedElements().stream()
            .filter(member -> !isSuppressed(member))
            .forEach(member -> check(member, crossability));
      }
    }
    for (Element method : round.getElementsAnnotatedWith(Remote.class)) {
      if (!method.getModifiers().contains(Modifier.STATIC)) {
        error(method, "a remote client has no object to call this on. Make it static.");
      }
    }
    return false;
  }

  private static boolean isSuppressed(Element member) {
    SuppressWarnings suppressed = member.getAnnotation(SuppressWarnings.class);
    return suppressed != null && List.of(suppressed.value()).contains("cleave");
  }

  private void check(Element member, Crossability crossability) {
    boolean open = member.getModifiers().contains(Modifier.PUBLIC);
    if (open && member.getKind() == ElementKind.FIELD && !isInProxy((VariableElement) member)) {
      error(
          member,
          "the host cannot use a field of a trusted class, as its proxy has none. Make it private,"
              + " and add a method.");
    }
    if (member instanceof ExecutableElement method
        && (open || method.getAnnotation(dev.cleave.Entry.class) != null)) {
      method
          .getParameters()
          .forEach(parameter -> check(parameter, parameter.asType(), crossability));
      check(method, method.getReturnType(), crossability);
    }
  }

  private void check(Element place, TypeMirror type, Crossability crossability) {
    crossability
        .hopelessPartOf(type)
        .ifPresent(
            part ->
                error(
                    place,
                    "a "
                        + part
                        + " cannot cross between the host and the enclave. Pass data or an"
                        + " interface, or make this member less than public if only trusted code"
                        + " calls it."));
  }

  /** A proxy has the constants, and the static final fields that hold trusted objects. */
  private boolean isInProxy(VariableElement field) {
    Element type = processingEnv.getTypeUtils().asElement(field.asType());
    return field.getModifiers().containsAll(Set.of(Modifier.STATIC, Modifier.FINAL))
        && (field.getConstantValue() != null
            || (type != null && type.getAnnotation(Trusted.class) != null));
  }

  private void error(Element place, String message) {
    processingEnv.getMessager().printMessage(Diagnostic.Kind.ERROR, "[cleave] " + message, place);
  }
}
