package dev.cleave.partition.feature;

import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import dev.cleave.partition.closure.Analysis;
import dev.cleave.partition.closure.Feature;
import dev.cleave.partition.closure.Point;
import dev.cleave.partition.closure.TypeNode;
import dev.cleave.partition.hint.Need;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * What reflection needs of the classes that are in use: enum constants, the types in signatures,
 * and beans.
 */
final class Declarations implements Feature {
  private static final Pattern CLASS_IN_SIGNATURE = Pattern.compile("L([^;<:]+)[;<]");
  private static final Pattern LISTS_MEMBERS =
      Pattern.compile("java/lang/Class#get(Declared)?(Methods|Constructors)|java/beans/.*");
  private static final Pattern ACCESSOR =
      Pattern.compile("(get|is)[A-Z].*\\(\\).*|set[A-Z].*\\(\\[*(L[^;]+;|\\w)\\).*");

  private final Analysis analysis;
  private final World world;
  private final boolean listsMembers;

  Declarations(Analysis analysis, World world) {
    this.analysis = analysis;
    this.world = world;
    listsMembers = world.uses().stream().anyMatch(LISTS_MEMBERS.asMatchPredicate());
  }

  @Override
  public void onLiteral(TypeNode type, Point at) {
    JavaClass declaration = type.declaration;
    if (declaration != null
        && (declaration.isEnum()
            || !declaration.isJdk()
            || (listsMembers
                && at.method().filter(method -> method.owner().isInput()).isPresent()))) {
      analysis.classes.need(type, declaration.isEnum() ? Need.INITIALIZED : Need.MEMBERS, at);
    }
  }

  @Override
  public void onNeed(TypeNode type, JavaClass declaration, Need level, Point at) {
    if (level == Need.NAME && world.reflective()) {
      mentionSignature(declaration.header().signature, at);
    }
    if (level == Need.MEMBERS && (!declaration.isJdk() || world.reflective())) {
      declaration
          .header()
          .fields
          .forEach(field -> analysis.classes.mention(Type.getType(field.desc), at));
    }
    if (level == Need.MEMBERS && declaration.isInput()) {
      declare(declaration, at);
      declaration
          .header()
          .fields
          .forEach(field -> analysis.pools.escape(analysis.types.any(Type.getType(field.desc))));
    }
    if (level == Need.MEMBERS && declaration.isJdk() && listsMembers) {
      declarePublic(declaration, at);
    }
    if (level == Need.INITIALIZED && declaration.isEnum()) {
      analysis
          .methods(type.name, "values"::equals)
          .forEach(values -> analysis.invoke(values, analysis.beside(at, "for its constants")));
    }
    if (level == Need.INSTANCES
        && world.findsBeans()
        && world.classification().isApplication(declaration)
        && world.classification().isNeutral(declaration)) {
      keepAccessors(
          declaration,
          analysis.beside(at, "as a bean, for reflection that the build cannot follow"));
    }
  }

  /** Reflection must find every member, so that one that was left out fails aloud. */
  private void declare(JavaClass type, Point at) {
    mentionSignature(type.header().signature, at);
    if (world.reflective()) {
      type.header().fields.forEach(field -> mentionSignature(field.signature, at));
      for (JavaMethod method : type.methods()) {
        analysis.link(method, at);
        mentionSignature(method.header().signature, at);
      }
    }
  }

  /**
   * A list of the members of a class of the JDK's API must have all that the program could call.
   */
  private void declarePublic(JavaClass type, Point at) {
    if (type.is(ACC_PUBLIC) && type.name().matches("javax?/.*")) {
      type.methods().stream()
          .filter(method -> method.is(ACC_PUBLIC | ACC_PROTECTED))
          .forEach(method -> analysis.link(method, at));
    }
  }

  private void keepAccessors(JavaClass type, Point at) {
    for (JavaClass ancestor : analysis.program.lineage(type)) {
      for (JavaMethod method : ancestor.isInput() ? ancestor.methods() : List.<JavaMethod>of()) {
        boolean component = ancestor.isRecord() && ancestor.field(method.name()) != null;
        if (method.isVirtual()
            && method.equals(analysis.program.select(type, method.signature()))
            && (component || ACCESSOR.matcher(method.signature()).matches())) {
          analysis.invoke(method, at);
        }
      }
    }
  }

  private void mentionSignature(@Nullable String signature, Point at) {
    if (signature != null) {
      CLASS_IN_SIGNATURE
          .matcher(signature)
          .results()
          .forEach(
              name -> analysis.classes.need(analysis.types.named(name.group(1)), Need.NAME, at));
    }
  }
}
