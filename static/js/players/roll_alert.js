// Asking for a roll from someone who is looking elsewhere: by the tab's title, and with a chime.
const CALL = "Roll! ";
const NOTES = [659, 988]; // Hertz.
let audio;
let wasAwaited = null; // Starts null, so a request already open at load does not chime.
let soundIsOn = false;
try {
  soundIsOn = localStorage.getItem("chime") === "on";
} catch {} // A phone may block site storage.

function chime() {
  audio ??= new AudioContext();
  for (const [index, frequency] of NOTES.entries()) {
    const start = audio.currentTime + index * 0.16;
    const note = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0.25 });
    volume.gain.setTargetAtTime(0, start, 0.2);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 1.2);
  }
}

function renderSwitch() {
  const button = document.getElementById("sound");
  if (!button) return;
  button.hidden = Boolean(document.getElementById("no-chime"));
  button.textContent = soundIsOn ? "Turn the chime off" : "Chime when asked to roll";
}

// Call it whenever the page has been rendered.
export function prompt(isAwaited) {
  if (document.title.startsWith(CALL)) document.title = document.title.slice(CALL.length);
  if (isAwaited) document.title = CALL + document.title;
  // A browser keeps a page silent until it is touched, and would play the chime then.
  if (isAwaited && wasAwaited === false && audio?.state === "running" && soundIsOn) chime();
  wasAwaited = isAwaited;
  renderSwitch();
}

document.addEventListener("click", ({ target }) => {
  if (target.id === "sound") {
    soundIsOn = !soundIsOn;
    renderSwitch();
    if (soundIsOn) chime();
    try {
      localStorage.setItem("chime", soundIsOn ? "on" : "off");
    } catch {}
  }
  if (!soundIsOn) return;
  audio ??= new AudioContext();
  audio.resume();
});
