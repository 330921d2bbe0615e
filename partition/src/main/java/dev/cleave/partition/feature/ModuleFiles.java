package dev.cleave.partition.feature;

import dev.cleave.partition.closure.Analysis;
import dev.cleave.partition.closure.Feature;
import dev.cleave.partition.closure.Point;
import dev.cleave.partition.closure.TypeNode;
import dev.cleave.partition.closure.Value;
import dev.cleave.partition.hint.Need;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Origin;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The JVM itself reads the classes of {@code java.base}. The JDK's own reader of its modules is
 * needed only for their resources and for other modules' classes. Until then it finds nothing.
 */
final class ModuleFiles implements Feature {
  private static final String READER = "jdk/internal/module/SystemModuleFinders$SystemModuleReader";
  private static final Set<String> READ_BY_JVM = Set.of("java.base", "jdk.unsupported");
  private static final Pattern READS_ANY =
      Pattern.compile(
          "resources|java/net/URL#.*|java/lang/(Class|ClassLoader|Module)#get.*Resource.*|java/lang/module/.*");

  private final Analysis analysis;
  private final World world;

  ModuleFiles(Analysis analysis, World world) {
    this.analysis = analysis;
    this.world = world;
  }

  private List<JavaMethod> searches() {
    return analysis.methods(READER, name -> name.endsWith("ImageLocation"));
  }

  private List<JavaMethod> loads() {
    return analysis.methods(
        "jdk/internal/loader/BuiltinClassLoader", "findClassInModuleOrNull"::equals);
  }

  @Override
  public void start() {
    loads().forEach(load -> analysis.assume(load, Value.NONE));
    if (world.uses().stream().noneMatch(READS_ANY.asMatchPredicate())) {
      searches()
          .forEach(
              search ->
                  analysis.replace(
                      search, search.descriptor().endsWith("Z") ? Value.of(0) : Value.NULL));
    }
  }

  @Override
  public void onNeed(TypeNode type, JavaClass declaration, Need level, Point at) {
    if (declaration.origin() instanceof Origin.JdkModule module
        && !READ_BY_JVM.contains(module.name())) {
      searches().forEach(analysis::admit);
      loads().forEach(analysis::admit);
    }
  }

  @Override
  public void onSettled() {
    if (READ_BY_JVM.stream()
        .flatMap(module -> world.inputs().jdk().resourceNames(module).stream())
        .anyMatch(world.findings().resources()::contains)) {
      searches().forEach(analysis::admit);
    }
  }
}
