/** The untrusted side: it drives the training and takes requests, and has no key. */
@NullMarked
package com.example.training.host;

import org.jspecify.annotations.NullMarked;
