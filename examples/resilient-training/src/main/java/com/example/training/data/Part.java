package com.example.training.data;

/** The two parts of the data. Each has a file of images and one of labels, under MNIST's names. */
public enum Part {
  TRAINING("train"),
  TEST("t10k");

  private final String prefix;

  Part(String prefix) {
    this.prefix = prefix;
  }

  public String images() {
    return prefix + "-images-idx3-ubyte";
  }

  public String labels() {
    return prefix + "-labels-idx1-ubyte";
  }

  public void requireLabelEach(long images, long labels) throws BadDataException {
    if (images != labels) {
      throw new BadDataException(labels(), "does not have one label for each image");
    }
  }
}
