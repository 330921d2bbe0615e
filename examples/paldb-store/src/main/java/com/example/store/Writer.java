package com.example.store;

import com.linkedin.paldb.api.PalDB;
import com.linkedin.paldb.api.StoreWriter;
import java.io.File;

/** Takes keys and values, one or many in a call. The store is written when this is closed. */
public final class Writer implements AutoCloseable {
  private final StoreWriter store;

  public Writer(String file) {
    store = PalDB.createWriter(new File(file));
  }

  public void put(String key, String value) {
    store.put(key, value);
  }

  public void putAll(String[] keys, String[] values) {
    store.putAll(keys, values);
  }

  @Override
  public void close() {
    store.close();
  }
}
