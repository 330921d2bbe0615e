package com.example.store;

import com.linkedin.paldb.api.PalDB;
import com.linkedin.paldb.api.StoreReader;
import java.io.File;
import org.jspecify.annotations.Nullable;

/** Looks keys up, one or many in a call. */
public final class Reader implements AutoCloseable {
  private final StoreReader store;

  public Reader(String file) {
    store = PalDB.createReader(new File(file));
  }

  public @Nullable String get(String key) {
    return store.getString(key, null);
  }

  public @Nullable String[] getAll(String[] keys) {
    @Nullable String[] values = new String[keys.length];
    for (int i = 0; i < keys.length; i++) {
      values[i] = get(keys[i]);
    }
    return values;
  }

  @Override
  public void close() {
    store.close();
  }
}
