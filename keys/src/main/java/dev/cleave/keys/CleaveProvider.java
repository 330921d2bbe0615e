package dev.cleave.keys;

import java.security.Provider;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Offers the key store type {@code Cleave}, and signatures with its keys. The JDK picks them by the
 * key.
 */
public final class CleaveProvider extends Provider {
  private static final long serialVersionUID = 1;
  private static final String NAME = "Cleave";

  public CleaveProvider() {
    super(NAME, "1", "Private keys that stay in an enclave");
    putService(new Made(this, "KeyStore", NAME, HandleStore.class, HandleStore::new));
    Stream.of(Scheme.values())
        .collect(Collectors.groupingBy(scheme -> scheme.algorithm))
        .forEach(
            (algorithm, schemes) ->
                putService(
                    new Made(
                        this,
                        "Signature",
                        algorithm,
                        HandleSignature.class,
                        () -> new HandleSignature(schemes))));
  }

  private static final class Made extends Service {
    private final Supplier<Object> maker;

    Made(Provider provider, String type, String algorithm, Class<?> made, Supplier<Object> maker) {
      super(provider, type, algorithm, made.getName(), List.of(), Map.of());
      this.maker = maker;
    }

    @Override
    public Object newInstance(@Nullable Object unused) {
      return maker.get();
    }

    @Override
    public boolean supportsParameter(Object key) {
      return key instanceof KeyHandle;
    }
  }
}
