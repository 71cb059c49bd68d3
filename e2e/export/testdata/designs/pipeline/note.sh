#!/bin/bash -eu
printf '%s\n' "$LIBRETTO_NODE $LIBRETTO_OPERATION${text+ $text}${more+ $more}" >>"$journal"
