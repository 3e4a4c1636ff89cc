"""Each kernel under `ml-exercises --lab` runs this first, so that an answer cell can name a forgotten first cell."""

from ml_exercises.teaching.magic import offer_magic

offer_magic()
