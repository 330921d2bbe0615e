package dev.cleave.partition.feature;

import dev.cleave.partition.closure.Analysis;
import dev.cleave.partition.closure.Feature;
import dev.cleave.partition.closure.Point;
import dev.cleave.partition.closure.TypeNode;
import dev.cleave.partition.hint.Need;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;

/**
 * Asking for one annotation makes the JDK build all that stand in the same place, as dynamic
 * proxies.
 */
final class Annotations implements Feature {
  private final Analysis analysis;

  Annotations(Analysis analysis) {
    this.analysis = analysis;
  }

  @Override
  public void onNeed(TypeNode type, JavaClass declaration, Need level, Point at) {
    if (level == Need.NAME) {
      use(declaration.header().visibleAnnotations, at);
    }
    if (level != Need.MEMBERS) {
      return;
    }
    declaration.header().fields.forEach(field -> use(field.visibleAnnotations, at));
    for (JavaMethod method : declaration.methods()) {
      use(method.header().visibleAnnotations, at);
      Stream.ofNullable(method.header().visibleParameterAnnotations)
          .flatMap(Arrays::stream)
          .forEach(annotations -> use(annotations, at));
      value(method.header().annotationDefault, at);
    }
  }

  private void use(@Nullable List<AnnotationNode> annotations, Point at) {
    if (annotations != null) {
      annotations.forEach(annotation -> value(annotation, at));
    }
  }

  private void value(@Nullable Object value, Point at) {
    switch (value) {
      case AnnotationNode annotation -> {
        analysis.makeProxy(
            analysis.types.named(Type.getType(annotation.desc).getInternalName()), at);
        value(annotation.values, at);
      }
      case List<?> values -> values.forEach(element -> value(element, at));
      case String[] constant ->
          analysis.classes.need(
              analysis.types.named(Type.getType(constant[0]).getInternalName()),
              Need.INITIALIZED,
              at);
      case Type literal -> {
        analysis.classes.mention(literal, at);
        // As in @JsonDeserialize(using = X.class).
        TypeNode named =
            literal.getSort() == Type.OBJECT
                ? analysis.types.named(literal.getInternalName())
                : null;
        if (named != null && named.declaration != null && named.declaration.isInput()) {
          analysis
              .methods(named.name, "<init>"::equals)
              .forEach(
                  constructor ->
                      analysis.invoke(constructor, analysis.beside(at, "from an annotation")));
        }
      }
      case null, default -> {}
    }
  }
}
