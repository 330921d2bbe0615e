/** MNIST's files, and the checks that they are what they claim. */
@NullMarked
package com.example.training.data;

import org.jspecify.annotations.NullMarked;
