package dev.cleave.partition.feature;

import dev.cleave.partition.closure.Analysis;
import dev.cleave.partition.closure.Point;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.NativeLibrary;
import java.util.List;

/** Native code finds a member by its name and descriptor, so both are among its strings. */
public final class Jni {
  private Jni() {}

  static void useMembers(Analysis analysis, NativeLibrary library, JavaClass type, Point at) {
    if (analysis.firstTime(List.of(library, type))) {
      analysis.fields.open(type, library::hasString);
      // Many of the libraries' strings are also names of methods of these two, and they call none
      // that matters.
      type.methods().stream()
          .filter(
              method ->
                  !type.name().matches("java/lang/(Object|System)")
                      && isCalled(library, method)
                      && (!method.isConstructor() || library.classNames().contains(type.name())))
          .forEach(method -> analysis.invoke(method, at));
    }
  }

  /** {@code ThrowNew} picks its constructor by itself. */
  public static boolean isCalled(NativeLibrary library, JavaMethod method) {
    boolean thrown =
        method.signature().matches("<init>\\((Ljava/lang/String;)?\\)V")
            && method.owner().name().matches(".*(Exception|Error)");
    return thrown
        || (method.hasBody()
            && library.hasString(method.name())
            && library.hasString(method.descriptor()));
  }
}
