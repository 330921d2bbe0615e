/** A program on another machine that has the notary sign. */
@NullMarked
package com.example.custody.client;

import org.jspecify.annotations.NullMarked;
