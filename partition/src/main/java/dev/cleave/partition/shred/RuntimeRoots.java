package dev.cleave.partition.shred;

import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import dev.cleave.boundary.Side;
import dev.cleave.boundary.codec.Schema;
import dev.cleave.boundary.hook.Removed;
import dev.cleave.boundary.types.References;
import dev.cleave.boundary.types.Throwables;
import dev.cleave.partition.feature.Jni;
import dev.cleave.partition.hint.Hint;
import dev.cleave.partition.hint.Need;
import dev.cleave.partition.read.CarriedLibraries;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.NativeLibrary;
import dev.cleave.partition.read.Origin;
import dev.cleave.partition.read.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/** What Cleave's own runtime reaches by name: its starting points, and what the schema lists. */
final class RuntimeRoots {
  private final Program program;
  private final List<Hint> hints = new ArrayList<>();

  private RuntimeRoots(Program program) {
    this.program = program;
  }

  /** {@code starts} are the runtime's classes whose public methods the back end calls. */
  static List<Hint> of(
      Program program,
      Schema schema,
      List<Class<?>> starts,
      List<CarriedLibraries.Carried> libraries) {
    RuntimeRoots roots = new RuntimeRoots(program);
    starts.forEach(
        start ->
            roots.hints.add(
                new Hint(
                    Hint.ALWAYS,
                    Type.getInternalName(start),
                    Need.INITIALIZED,
                    method -> method.is(ACC_PUBLIC),
                    "the back end starts it")));
    roots.hints.add(
        new Hint(
            Hint.ALWAYS,
            Type.getInternalName(Removed.class),
            Need.INITIALIZED,
            method -> method.name().equals("method"),
            "it reports what was left out"));
    schema.entries().stream()
        .filter(line -> line.owner() == Side.ENCLAVE)
        .map(Schema.EntryLine::dispatcherClass)
        .distinct()
        .forEach(
            name ->
                roots.hints.add(
                    new Hint(
                        Hint.ALWAYS,
                        internal(name),
                        Need.INSTANCES,
                        JavaMethod::isConstructor,
                        "the host calls its entries")));
    schema.types().forEach(roots::addType);
    libraries.forEach(roots::addUpcalls);
    return roots.hints;
  }

  private void addType(Schema.TypeLine line) {
    String name = internal(line.className());
    String why = line.className() + " can cross";
    JavaClass type = program.find(name);
    boolean thrown = line.factoryClass().equals(Throwables.class.getName());
    boolean ownedHere =
        line.factoryClass().equals(References.class.getName())
            && line.arguments().getFirst().equals(Side.ENCLAVE.name());
    // What only leaves needs a codec only if there is such an object, which the outline cannot tell
    // of the JDK's.
    Hint.When when =
        line.inward() || type == null || !type.isJdk() || line.match() != Schema.Match.EXACT
            ? Hint.ALWAYS
            : new Hint.JdkClassMade(name);
    call(when, line.factoryClass(), line.factoryMethod(), why);
    line.arguments().stream()
        .filter(argument -> argument.startsWith("dev.cleave.generated."))
        .forEach(codec -> call(when, codec, "of", why));
    if (line.match() == Schema.Match.LIVE) {
      hints.add(new Hint(when, internal(line.arguments().get(1)), Need.NAME, _ -> false, why));
    }
    boolean made =
        type != null
            && ((line.inward() && !ownedHere && (thrown || !type.isJdk()))
                || type.isEnum()
                || line.factoryMethod().equals("singleton"));
    hints.add(
        new Hint(
            when,
            name,
            made ? Need.INSTANCES : Need.NAME,
            method -> line.match() == Schema.Match.LIVE && method.signature().equals("<init>()V"),
            why));
    if (thrown) {
      addException(line, when, why);
    }
  }

  /** See {@link Throwables#of}. */
  private void addException(Schema.TypeLine line, Hint.When when, String why) {
    String base = internal(line.arguments().get(1));
    List<String> getters = List.of((line.arguments().get(3) + ",getCause").split(",", -1));
    for (JavaClass ancestor :
        program.lineage(program.jdkRoot(program.get(internal(line.className()))))) {
      hints.add(
          new Hint(
              when,
              ancestor.name(),
              Need.MEMBERS,
              method ->
                  getters.contains(method.name())
                      || (line.inward()
                          && (getters.contains(method.name().replaceFirst("^s", "g"))
                              || (ancestor.name().equals(base)
                                  && method
                                      .signature()
                                      .equals("<init>" + line.arguments().get(2))))),
              why));
    }
  }

  private void addUpcalls(CarriedLibraries.Carried carried) {
    NativeLibrary library = carried.library();
    Stream.concat(
            library.classNames().stream().flatMap(name -> Stream.ofNullable(program.find(name))),
            program.classes().stream()
                .filter(
                    type ->
                        type.origin().equals(new Origin.Input(carried.jar()))
                            && library.implementsClass(type.name())))
        .forEach(
            type ->
                hints.add(
                    new Hint(
                        Hint.ALWAYS,
                        type.name(),
                        Need.INITIALIZED,
                        method ->
                            Jni.isCalled(library, method)
                                || (!method.hasBody() && library.hasString(method.name())),
                        carried.fileName() + " uses it")));
  }

  private void call(Hint.When when, String className, String methodName, String why) {
    hints.add(
        new Hint(
            when,
            internal(className),
            Need.INITIALIZED,
            method -> method.name().equals(methodName),
            why));
  }

  private static String internal(String className) {
    return className.replace('.', '/');
  }
}
