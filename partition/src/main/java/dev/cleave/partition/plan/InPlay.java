package dev.cleave.partition.plan;

import dev.cleave.partition.classify.Classification;
import dev.cleave.partition.classify.Logging;
import dev.cleave.partition.reach.Reach;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Program;
import dev.cleave.partition.read.Site;
import dev.cleave.partition.read.Use;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * The application's own classes, and those of which its code names some supertype outside the JDK.
 */
final class InPlay implements Predicate<JavaClass> {
  private static final Pattern CLASS_IN_DESCRIPTOR = Pattern.compile("L([^;]+);");

  private final Program program;
  private final Classification classification;
  private final Set<String> named;

  InPlay(
      Program program,
      Classification classification,
      Reach onHost,
      Stream<Collection<String>> alsoNamed) {
    this.program = program;
    this.classification = classification;
    named = alsoNamed.flatMap(Collection::stream).collect(Collectors.toCollection(HashSet::new));
    // Cleave's end of the logging joins the application's jar, and sends none of what it names.
    for (Site site :
        onHost.sites(type -> classification.isApplication(type) && !Logging.isMachinery(type))) {
      for (Use use : site.uses()) {
        named.add(use.owner());
        CLASS_IN_DESCRIPTOR
            .matcher(use.descriptor())
            .results()
            .forEach(match -> named.add(match.group(1)));
      }
      if (site.instruction() instanceof TypeInsnNode type) {
        named.add(type.desc);
      }
    }
  }

  @Override
  public boolean test(JavaClass type) {
    return classification.isApplication(type)
        || named.contains(type.name())
        || program.ancestors(type.name()).stream()
            .anyMatch(above -> !above.isJdk() && named.contains(above.name()));
  }
}
