package dev.cleave.partition.feature;

import dev.cleave.partition.closure.Analysis;
import dev.cleave.partition.closure.Feature;
import dev.cleave.partition.closure.Point;
import dev.cleave.partition.closure.TypeNode;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Once the program makes dynamic proxies, any interface whose literal it uses may have one. */
final class Proxies implements Feature {
  private final Analysis analysis;
  private final Set<TypeNode> interfaces = new LinkedHashSet<>();
  private @Nullable Point cause;

  Proxies(Analysis analysis) {
    this.analysis = analysis;
  }

  @Override
  public void start() {
    analysis.afterCall(
        "java/lang/reflect/Proxy",
        "newProxyInstance|getProxyClass",
        call -> {
          if (cause == null && call.isFromInput()) {
            Point at = analysis.beside(call.at(), "as a dynamic proxy");
            cause = at;
            List.copyOf(interfaces).forEach(type -> analysis.makeProxy(type, at));
          }
        });
  }

  @Override
  public void onLiteral(TypeNode type, Point at) {
    if (at.method().filter(method -> method.owner().isInput()).isPresent()
        && interfaces.add(type)
        && cause != null) {
      analysis.makeProxy(type, cause);
    }
  }
}
