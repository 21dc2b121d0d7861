const notesHertz = [659, 880];
const gapSeconds = 0.14;
const noteSeconds = 0.5;

/** Plays two soft rising notes. */
export function chime(): void {
  const audio = new AudioContext();
  notesHertz.forEach((frequency, index) => {
    const start = audio.currentTime + index * gapSeconds;
    const note = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(0.15, start + 0.01);
    volume.gain.exponentialRampToValueAtTime(0.001, start + noteSeconds);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + noteSeconds);
    if (index === notesHertz.length - 1) note.onended = () => void audio.close();
  });
}
