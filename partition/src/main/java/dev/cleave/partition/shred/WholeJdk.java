package dev.cleave.partition.shred;

import static org.objectweb.asm.Opcodes.ACC_NATIVE;

import dev.cleave.partition.link.JdkFiles;
import dev.cleave.partition.link.JdkLinker;
import dev.cleave.partition.read.NativeLibrary;
import dev.cleave.partition.read.Program;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** For an image that is not shredded: every class, resource and library of its modules. */
final class WholeJdk {
  private static final Pattern ALWAYS =
      Pattern.compile("conf/.*|lib/security/.*|lib/(tzdb\\.dat|lib(verify|syslookup)\\.so)");

  private WholeJdk() {}

  static Shredded addTo(Shredded classPath, Program patched) {
    List<Kept> classes = new ArrayList<>(classPath.classes());
    SortedMap<String, SortedSet<String>> resources = new TreeMap<>();
    for (String module : classPath.modules()) {
      patched.jdk().classNames(module).stream()
          .filter(name -> !JdkLinker.isGenerated(name))
          .forEach(name -> classes.add(Kept.whole(patched.get(name))));
      resources.put(module, new TreeSet<>(patched.jdk().resourceNames(module)));
    }
    List<String> withNatives =
        classes.stream()
            .filter(
                type ->
                    type.original().methods().stream().anyMatch(method -> method.is(ACC_NATIVE)))
            .map(Kept::name)
            .toList();
    SortedSet<String> files = new TreeSet<>();
    Path home = patched.jdk().folder();
    for (String file : JdkFiles.list(home)) {
      NativeLibrary library =
          file.matches("lib/\\w+\\.so") ? NativeLibrary.read(home.resolve(file)) : null;
      if (ALWAYS.matcher(file).matches()
          || (library != null && withNatives.stream().anyMatch(library::implementsClass))) {
        files.add(file);
      }
    }
    return new Shredded(
        classes,
        classPath.resources(),
        classPath.libraries(),
        classPath.preserved(),
        classPath.modules(),
        Optional.of(new Shredded.JdkPart(resources, files, new TreeSet<>())),
        classPath.chains(),
        classPath.embedded());
  }
}
