package dev.cleave.partition.track;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import dev.cleave.boundary.Side;
import dev.cleave.partition.config.ConfigReader;
import dev.cleave.partition.config.Options;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.leak.Marks;
import dev.cleave.partition.leak.Slice;
import dev.cleave.partition.leak.rule.Rules;
import dev.cleave.partition.read.CleaveRuntime;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Jdk;
import dev.cleave.partition.read.Program;
import dev.cleave.partition.read.Site;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.tree.MethodInsnNode;

/** Real libraries, with every instruction instrumented and every parameter taken for a secret. */
class TrackingTest {
  @Test
  void theyPassTheVerifierAndDoWhatTheyDid() throws Exception {
    Map<String, byte[]> classes = instrumented(Gson.class, StringUtils.class);
    ClassLoader loader =
        new ClassLoader(getClass().getClassLoader()) {
          @Override
          protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            byte[] bytes = classes.get(name);
            if (bytes == null) {
              return super.loadClass(name, resolve);
            }
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
          }
        };
    assertThat(classes).hasSizeGreaterThan(500);
    for (String name : classes.keySet()) {
      assertThat(Class.forName(name, true, loader).getClassLoader()).isSameAs(loader);
    }

    Class<?> gson = loader.loadClass(Gson.class.getName());
    Object tracked = gson.getConstructor().newInstance();
    String json = "{\"a\":[1.5,\"two\",null,{\"b\":true}],\"c\":\"\\u003c\"}";
    Object read =
        gson.getMethod("fromJson", String.class, Class.class).invoke(tracked, json, Map.class);
    assertThat(read).isEqualTo(new Gson().fromJson(json, Map.class));
    assertThat(gson.getMethod("toJson", Object.class).invoke(tracked, read)).isEqualTo(json);
  }

  private static Map<String, byte[]> instrumented(Class<?> ofOneJar, Class<?> ofAnother)
      throws IOException {
    Diagnostics diagnostics = new Diagnostics(_ -> {});
    try (Inputs inputs =
        Inputs.read(
            CleaveRuntime.pathOf(ofOneJar),
            List.of(CleaveRuntime.pathOf(ofAnother)),
            List.of(),
            Jdk.of(Optional.empty()),
            diagnostics)) {
      Program program = inputs.program(Side.ENCLAVE);
      Rules rules = new Rules(program);
      Map<JavaMethod, Map<Integer, Slice.Duty>> duties = new HashMap<>();
      Map<JavaMethod, Integer> assumed = new HashMap<>();
      for (JavaClass type : inputs.classes()) {
        for (JavaMethod method : type.methods()) {
          for (Site site : method.sites()) {
            assumed.put(method, ~0);
            duties
                .computeIfAbsent(method, _ -> new HashMap<>())
                .put(site.body().instructions.indexOf(site.instruction()), duty(site, rules));
          }
        }
      }
      Marks marks =
          new Marks(
              inputs,
              program,
              ConfigReader.read(Optional.empty(), Options.NONE, diagnostics),
              diagnostics);
      Slice slice = new Slice(marks, rules, duties, assumed, Map.of());
      Map<String, byte[]> classes = new HashMap<>();
      inputs
          .classes()
          .forEach(
              type ->
                  classes.put(type.toString(), Tracking.instrument(slice, program, type).bytes()));
      return classes;
    }
  }

  private static Slice.Duty duty(Site site, Rules rules) {
    boolean ofJdk =
        site.instruction() instanceof MethodInsnNode call && call.owner.startsWith("java");
    return new Slice.Duty(
        ofJdk ? Optional.of(rules.of(site.uses().getFirst())) : Optional.empty(),
        false,
        Optional.empty(),
        Optional.empty());
  }
}
