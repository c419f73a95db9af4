package io.partita.verify;

import io.partita.project.Node;

/** A test that is being run. Its number is its place in the task's list. */
record RunningTest(int number, Node node, TestQueries queries) {}
