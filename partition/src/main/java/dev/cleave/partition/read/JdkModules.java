package dev.cleave.partition.read;

import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.util.List;

/** The contents of a JDK's modules. */
sealed interface JdkModules permits RunningModules, ModuleImage {
  List<ModuleDescriptor> descriptors();

  /** The names of a module's files, sorted. */
  List<String> list(String module);

  byte[] read(String module, String name) throws IOException;
}
