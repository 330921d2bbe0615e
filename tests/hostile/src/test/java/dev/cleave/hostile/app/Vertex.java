package dev.cleave.hostile.app;

import java.util.List;
import java.util.Map;

/** Data that may be shared and may form cycles. */
public final class Vertex {
  public long id;
  public String label;
  public byte[] bytes;
  public int[] numbers;
  public Range range;
  public Vertex next;
  public Vertex[] peers;
  public List<Vertex> children;
  public Map<String, Vertex> named;
}
