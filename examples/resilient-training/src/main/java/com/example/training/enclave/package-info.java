/** The trusted side: it keeps the data and the model in a store, and says what may leave. */
@NullMarked
package com.example.training.enclave;

import org.jspecify.annotations.NullMarked;
