package dev.cleave.partition.link;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ACC_MANDATED;

import dev.cleave.enclave.net.BrokerClient;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Jdk;
import dev.cleave.partition.shred.Kept;
import java.lang.module.ModuleDescriptor;
import java.net.spi.InetAddressResolverProvider;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;

/** Rewrites a module's declaration to name only what is left of it and of the others. */
final class Descriptors {
  private Descriptors() {}

  /** Without a grant to connect, the resolver is only a name, and each look-up would fail on it. */
  static boolean mayName(Kept type) {
    return !type.name().equals(Type.getInternalName(BrokerClient.class))
        || type.real().stream().anyMatch(JavaMethod::isConstructor);
  }

  /** {@code classes} are the names of all classes in the image's modules. */
  static byte[] prune(
      Jdk jdk, String module, Set<String> packages, Set<String> modules, Set<String> classes) {
    ClassNode node = new ClassNode();
    new ClassReader(jdk.file(module, "module-info.class")).accept(node, 0);
    org.objectweb.asm.tree.ModuleNode declared = node.module;
    declared.packages = null;
    declared.mainClass = null;
    declared.requires = null;
    reads(jdk, module, new TreeSet<>(), true).stream()
        .filter(modules::contains)
        .forEach(
            name -> declared.visitRequire(name, name.equals("java.base") ? ACC_MANDATED : 0, null));
    if (declared.exports != null) {
      declared.exports.removeIf(export -> !packages.contains(export.packaze));
    }
    if (declared.opens != null) {
      declared.opens.removeIf(open -> !packages.contains(open.packaze));
    }
    if (declared.uses != null) {
      declared.uses.removeIf(service -> !classes.contains(service));
    }
    if (declared.provides != null) {
      declared.provides.forEach(
          provide ->
              provide.providers = provide.providers.stream().filter(classes::contains).toList());
      declared.provides.removeIf(
          provide -> !classes.contains(provide.service) || provide.providers.isEmpty());
    }
    packages.stream()
        .filter(name -> name.matches("dev/cleave(/(?!enclave).*|/enclave/hook)?"))
        .sorted()
        .forEach(name -> declared.visitExport(name, 0));
    String resolver = Type.getInternalName(BrokerClient.class);
    if (module.equals("java.base") && classes.contains(resolver)) {
      declared.visitProvide(Type.getInternalName(InetAddressResolverProvider.class), resolver);
    }
    // The platform is kept, for jlink. The hashes of the other modules no longer hold.
    node.attrs = null;
    ClassWriter writer = new ClassWriter(0);
    node.accept(writer);
    platform(jdk, module).ifPresent(writer::visitAttribute);
    return writer.toByteArray();
  }

  private static Optional<org.objectweb.asm.Attribute> platform(Jdk jdk, String module) {
    ClassNode node = new ClassNode();
    new ClassReader(jdk.file(module, "module-info.class"))
        .accept(
            node,
            new org.objectweb.asm.Attribute[] {
              new org.objectweb.asm.commons.ModuleTargetAttribute()
            },
            0);
    return Stream.ofNullable(node.attrs)
        .flatMap(List::stream)
        .filter(attribute -> attribute.type.equals("ModuleTarget"))
        .findFirst();
  }

  /** A module that is dropped may have passed others on, so each is required directly. */
  private static Set<String> reads(Jdk jdk, String module, Set<String> found, boolean direct) {
    for (ModuleDescriptor.Requires required :
        requireNonNull(jdk.modules().get(module)).requires()) {
      if ((direct || required.modifiers().contains(ModuleDescriptor.Requires.Modifier.TRANSITIVE))
          && jdk.modules().containsKey(required.name())
          && found.add(required.name())) {
        reads(jdk, required.name(), found, false);
      }
    }
    return found;
  }
}
