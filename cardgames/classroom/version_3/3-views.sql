-- The lesson under way, and its state.
CREATE VIEW lesson AS SELECT * FROM lessons WHERE id = (SELECT max(id) FROM lessons);
CREATE VIEW today AS SELECT * FROM attendance WHERE lesson = (SELECT max(id) FROM lessons);
CREATE VIEW places AS SELECT * FROM seatings WHERE round = (SELECT round FROM lesson);

-- The pupils who are counted, and seated in a new round.
CREATE VIEW present AS SELECT pupils.* FROM pupils JOIN today ON pupil = id WHERE NOT removed AND coalesce(marked, came);

-- The places that are dealt to and waited for. Any other is a bot's, until its pupil is back or a latecomer takes it.
CREATE VIEW held_places AS SELECT * FROM places WHERE pupil IN (SELECT id FROM present);

-- Pupils who share a tablet. Everybody is their own sharer too.
CREATE VIEW sharers AS
SELECT id AS pupil, id AS sharer FROM pupils
UNION ALL SELECT one.pupil, other.pupil FROM today AS one JOIN today AS other USING (tablet)
WHERE one.pupil != other.pupil AND other.pupil IN (SELECT id FROM present);

-- The pupils who have a page open at this moment, their own or a sharer's.
CREATE VIEW online AS SELECT DISTINCT sharer AS pupil FROM sharers JOIN pages USING (pupil) WHERE connected;
